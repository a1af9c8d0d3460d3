#include "kernels/api/gpu_device.h"
#include "kernels/api/module.h"
#include "kernels/api/plan_cache.h"
#include "kernels/cuda/cuda_memory.h"
#include "kernels/cuda/driver_advice.h"
#include "kernels/cuda/fft_plan.h"
#include "kernels/cuda/group_launchers.h"
#include "kernels/cuda/launchers.h"
#include "kernels/cuda/texture_link.h"

namespace hololoupe::cuda {
namespace {

std::size_t totalMemory() {
    std::size_t free = 0, total = 0;
    check(cudaMemGetInfo(&free, &total), "Starting");
    return total;
}

/// It belongs to the GPU that is current when it is made, and makes that current again for each call.
class CudaDevice final : public GpuDevice {
public:
    ~CudaDevice() override { cudaStreamSynchronize(stream_->get()); }

    const DeviceInfo& info() const override { return info_; }

    std::unique_ptr<Memory> allocate(std::size_t bytes) override {
        return std::make_unique<CudaMemory>(stream_, bytes);
    }

    void upload(const void* source, std::size_t bytes, Memory& target) override {
        const OnDevice current = stream_->makeCurrent();
        // From pageable memory, this returns once the driver has taken its own copy.
        check(cudaMemcpyAsync(CudaMemory::address(&target), source, bytes, cudaMemcpyDefault, stream_->get()),
              "Uploading");
    }

    void copy(const Memory& source, std::size_t bytes, Memory& target) override {
        const OnDevice current = stream_->makeCurrent();
        check(cudaMemcpyAsync(CudaMemory::address(&target), CudaMemory::address(&source), bytes,
                              cudaMemcpyDeviceToDevice, stream_->get()),
              "Copying");
    }

    void clear(Memory& target, std::size_t bytes) override {
        const OnDevice current = stream_->makeCurrent();
        check(cudaMemsetAsync(CudaMemory::address(&target), 0, bytes, stream_->get()), "Clearing");
    }

    void download(const Memory& source, std::size_t bytes, void* target) override {
        const OnDevice current = stream_->makeCurrent();
        check(cudaMemcpyAsync(target, CudaMemory::address(&source), bytes, cudaMemcpyDeviceToHost,
                              stream_->get()),
              "Reading a result");
        finish();
    }

    void finish() override {
        const OnDevice current = stream_->makeCurrent();
        check(cudaStreamSynchronize(stream_->get()), "Computing");
    }

    void waitForStream(std::uintptr_t stream) override {
        const OnDevice current = stream_->makeCurrent();
        const char* waiting = "Waiting for another library's stream";
        check(cudaEventRecord(foreignWork_.get(), reinterpret_cast<cudaStream_t>(stream)), waiting);
        check(cudaStreamWaitEvent(stream_->get(), foreignWork_.get()), waiting);
    }

    void launch(const Launch& launch) override {
        const OnDevice current = stream_->makeCurrent();
        launchKernel(stream_->get(), launch);
    }

    void launchReduction(const Launch& launch, Memory& tallies, int slot) override {
        const OnDevice current = stream_->makeCurrent();
        partials_.reserve(*this, static_cast<std::size_t>(partialTallies(launch.grid)) * launch.items);
        if (!arrivals_.get())
            arrivals_.setToZero(*this, mostItems);
        launchKernel(stream_->get(), launch,
                     {CudaMemory::address<math::Tally>(partials_.get()),
                      CudaMemory::address<unsigned>(arrivals_.get()),
                      CudaMemory::address<math::Tally>(&tallies) + slot});
    }

    std::unique_ptr<TextureLink> linkTexture(unsigned texture) const override {
        const OnDevice current = stream_->makeCurrent();
        return linkGlTexture(texture);
    }

private:
    void fft(const Memory& source, Memory& target, FftShape shape, Direction direction) override {
        const OnDevice current = stream_->makeCurrent();
        const FftPlan& plan = plans_.get(shape, *stream_);
        plan.execute(source, target, direction == Direction::Forward ? CUFFT_FORWARD : CUFFT_INVERSE,
                     *fftWork_.reserve(*this, plan.workBytes()));
    }

    GroupSize largestGroup() const override { return largestGroup_; }
    void launchGroups(const GroupLaunch& launch) override {
        const OnDevice current = stream_->makeCurrent();
        launchGroupKernel(stream_->get(), launch);
    }

    DeviceInfo info_{"cuda", deviceName(), true, totalMemory(), currentOrdinal()};
    GroupSize largestGroup_ = prepareGroupKernels(); ///< Throws if this build holds no code for the GPU.
    std::shared_ptr<const Stream> stream_ = std::make_shared<Stream>();
    Event foreignWork_;
    Buffer<math::Tally> partials_;
    Buffer<unsigned> arrivals_;
    Buffer<std::byte> fftWork_;
    PlanCache<FftShape, FftPlan> plans_;
};

std::unique_ptr<Device> openGpu(int ordinal, const std::string& /*cacheFolder*/) {
    const OnDevice current(ordinal);
    check(cudaSetDevice(ordinal), "Choosing the GPU");
    keepSpareMemory();
    return std::make_unique<CudaDevice>();
}

std::shared_ptr<void> allocatePinned(std::size_t bytes) {
    void* memory = nullptr;
    if (cudaHostAlloc(&memory, bytes, cudaHostAllocPortable) == cudaSuccess)
        return {memory, cudaFreeHost};
    cudaGetLastError();
    return nullptr;
}

Survey surveyCuda() {
    int count = 0;
    const cudaError_t status = cudaGetDeviceCount(&count);
    if (status != cudaSuccess || count == 0) {
        int driverVersion = 0;
        cudaDriverGetVersion(&driverVersion);
        cudaGetLastError();
        return explainNoDevice(driverVersion, CUDART_VERSION, cudaGetErrorString(status));
    }
    Survey survey;
    for (int ordinal = 0; ordinal < count; ++ordinal)
        survey.devices.push_back({"cuda", deviceName(ordinal), true, 0, ordinal});
    return survey;
}

} // namespace
} // namespace hololoupe::cuda

const hololoupe::Module* hololoupeBackendV2() {
    using namespace hololoupe;
    static const Module module{HOLOLOUPE_VERSION, cuda::surveyCuda, cuda::openGpu, cuda::allocatePinned};
    return &module;
}
