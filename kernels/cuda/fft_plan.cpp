#include "kernels/cuda/fft_plan.h"
#include "kernels/cuda/cuda_memory.h"

namespace hololoupe::cuda {
namespace {

/// cuFFT has no function that puts its errors into words.
std::string describe(cufftResult status) {
    switch (status) {
    case CUFFT_ALLOC_FAILED:
        return "out of memory (CUFFT_ALLOC_FAILED)";
    case CUFFT_INVALID_SIZE:
        return "the size is not supported (CUFFT_INVALID_SIZE)";
    case CUFFT_EXEC_FAILED:
        return "the transform did not run (CUFFT_EXEC_FAILED)";
    case CUFFT_INTERNAL_ERROR:
        return "the driver failed or ran out of memory (CUFFT_INTERNAL_ERROR)";
    default:
        return "cuFFT error " + std::to_string(status);
    }
}

void checkFft(cufftResult status, const char* operation) {
    if (status != CUFFT_SUCCESS)
        throw DeviceError(operation, deviceName(), describe(status));
}

} // namespace

FftPlan::FftPlan(const Stream& stream) : stream_(stream) {
    checkFft(cufftCreate(&handle_), "Creating an FFT plan");
}

// Delegating makes the destructor run if planning fails.
FftPlan::FftPlan(FftShape shape, const Stream& stream) : FftPlan(stream) {
    const char* planning = "Planning an FFT";
    checkFft(cufftSetAutoAllocation(handle_, 0), planning);
    const Size size = shape.size;
    const bool isLine = size.width == 1 || size.height == 1;
    std::array<int, 2> lengths{isLine ? static_cast<int>(size.area()) : size.height, size.width};
    checkFft(cufftMakePlanMany(handle_, isLine ? 1 : 2, lengths.data(), nullptr, 1, 0, nullptr, 1, 0,
                               CUFFT_C2C, shape.count, &workBytes_),
             planning);
    checkFft(cufftSetStream(handle_, stream.get()), planning);
}

FftPlan::~FftPlan() {
    const OnDevice current = stream_.makeCurrent();
    cudaStreamSynchronize(stream_.get()); // A transform may still be queued.
    cufftDestroy(handle_);
}

void FftPlan::execute(const Memory& source, Memory& target, int direction, Memory& work) const {
    checkFft(cufftSetWorkArea(handle_, CudaMemory::address(&work)), "Lending an FFT its work area");
    checkFft(cufftExecC2C(handle_, CudaMemory::address<cufftComplex>(&source),
                          CudaMemory::address<cufftComplex>(&target), direction),
             "An FFT");
}

} // namespace hololoupe::cuda
