#include "kernels/api/gpu_device.h"
#include "kernels/api/plan_cache.h"
#include "kernels/opencl/fft_plan.h"
#include "kernels/opencl/platforms.h"
#include "kernels/opencl/program.h"
#include <map>
#include <mutex>
#include <utility>

namespace hololoupe::opencl {
namespace {

/// All that use one piece of hardware share this connection's context, to which pinned memory belongs. It is
/// never destroyed, since the driver may be gone by then.
const Connection& sharedConnection(int index) {
    static std::mutex mutex;
    static auto& connections = *new std::map<int, Connection>;
    const std::scoped_lock lock(mutex);
    if (const auto found = connections.find(index); found != connections.end())
        return found->second;
    const std::vector<cl::Device> devices = usableDevices();
    if (std::cmp_greater_equal(index, devices.size()))
        throw DeviceError("Opening a device", "OpenCL", "it is no longer there");
    return connections.try_emplace(index, devices[index], describeDevice(devices[index], index).name)
        .first->second;
}

class OpenClDevice final : public GpuDevice {
public:
    OpenClDevice(const Connection& shared, int index, const std::string& cacheFolder)
        : info_(describeDevice(shared.device, index)),
          connection_(std::make_shared<Connection>(shared.device, shared.name, shared.context)),
          program_(connection_, cacheFolder) {}
    ~OpenClDevice() override { queue().finish(); }

    const DeviceInfo& info() const override { return info_; }

    std::unique_ptr<Memory> allocate(std::size_t bytes) override {
        return std::make_unique<OpenClMemory>(connection_, bytes);
    }

    void upload(const void* source, std::size_t bytes, Memory& target) override {
        connection_->check(queue().enqueueWriteBuffer(OpenClMemory::of(target), CL_TRUE, 0, bytes, source),
                           "Uploading");
    }

    void copy(const Memory& source, std::size_t bytes, Memory& target) override {
        connection_->check(
            queue().enqueueCopyBuffer(OpenClMemory::of(source), OpenClMemory::of(target), 0, 0, bytes),
            "Copying");
    }

    void clear(Memory& target, std::size_t bytes) override {
        const cl::Buffer& buffer = OpenClMemory::of(target);
        connection_->check(bytes % sizeof(cl_uint) == 0
                               ? queue().enqueueFillBuffer(buffer, cl_uint{0}, 0, bytes)
                               : queue().enqueueFillBuffer(buffer, cl_uchar{0}, 0, bytes),
                           "Clearing");
    }

    void download(const Memory& source, std::size_t bytes, void* target) override {
        connection_->check(queue().enqueueReadBuffer(OpenClMemory::of(source), CL_TRUE, 0, bytes, target),
                           "Reading a result");
    }

    void finish() override { connection_->check(queue().finish(), "Computing"); }

    void launch(const Launch& launch) override { program_.launch(launch); }

    void launchReduction(const Launch& launch, Memory& tallies, int slot) override {
        program_.launchReduction(launch, *partials_.reserve(*this, program_.partialTallies(launch)), tallies,
                                 slot);
    }

private:
    void fft(const Memory& source, Memory& target, FftShape shape, Direction direction) override {
        if (&source != &target)
            copy(source, shape.values() * sizeof(math::Complex), target);
        plans_.get(shape, *connection_).execute(target, direction == Direction::Inverse);
    }

    GroupSize largestGroup() const override { return program_.largestGroup(); }
    void launchGroups(const GroupLaunch& launch) override { program_.launchGroups(launch); }

    const cl::CommandQueue& queue() const { return connection_->queue; }

    DeviceInfo info_;
    std::shared_ptr<const Connection> connection_;
    Program program_;
    Buffer<math::Tally> partials_;
    PlanCache<FftShape, FftPlan> plans_;
};

std::unique_ptr<Device> openListed(int index, const std::string& cacheFolder) {
    return std::make_unique<OpenClDevice>(sharedConnection(index), index, cacheFolder);
}

std::shared_ptr<void> allocatePinned(std::size_t bytes) {
    const Connection& first = sharedConnection(0);
    cl_int status = CL_SUCCESS;
    const cl::Buffer buffer(first.context, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &status);
    void* mapped = status == CL_SUCCESS
                       ? first.queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)
                       : nullptr;
    if (!mapped)
        return nullptr;
    return {mapped, [&first, buffer](void* memory) {
                first.queue.enqueueUnmapMemObject(buffer, memory);
                first.queue.finish();
            }};
}

} // namespace
} // namespace hololoupe::opencl

const hololoupe::Module* hololoupeBackendV2() {
    using namespace hololoupe;
    static const Module module{HOLOLOUPE_VERSION, opencl::surveyOpenCl, opencl::openListed,
                               opencl::allocatePinned};
    return &module;
}
