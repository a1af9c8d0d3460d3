#include "kernels/cuda/cuda_memory.h"

namespace hololoupe::cuda {
namespace {

/// Some virtual GPUs, and Windows' TCC driver, have no stream-ordered memory.
bool hasMemoryPools() {
    int isSupported = 0;
    check(cudaDeviceGetAttribute(&isSupported, cudaDevAttrMemoryPoolsSupported, currentOrdinal()),
          "Asking for the limits");
    return isSupported != 0;
}

} // namespace

CudaMemory::CudaMemory(std::shared_ptr<const Stream> stream, std::size_t bytes)
    : Memory(bytes), stream_(std::move(stream)) {
    const OnDevice current = stream_->makeCurrent();
    isPooled_ = hasMemoryPools();
    check(isPooled_ ? cudaMallocAsync(&data_, bytes, stream_->get()) : cudaMalloc(&data_, bytes),
          ("Allocating " + std::to_string(bytes >> 20) + " MB").c_str());
}

CudaMemory::~CudaMemory() {
    const OnDevice current = stream_->makeCurrent();
    if (isLent_ || !isPooled_)
        cudaDeviceSynchronize();
    if (isPooled_)
        cudaFreeAsync(data_, stream_->get());
    else
        cudaFree(data_);
}

void CudaMemory::read(std::size_t offset, std::size_t bytes, void* target) const {
    const OnDevice current = stream_->makeCurrent();
    check(cudaMemcpy(target, static_cast<const char*>(data_) + offset, bytes, cudaMemcpyDeviceToHost),
          "Reading a result");
}

const void* CudaMemory::cudaAddress() const {
    isLent_ = true;
    return data_;
}

void keepSpareMemory() {
    if (!hasMemoryPools())
        return;
    cudaMemPool_t pool = nullptr;
    std::uint64_t bytes = std::uint64_t{256} << 20;
    check(cudaDeviceGetDefaultMemPool(&pool, currentOrdinal()), "Starting");
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &bytes), "Starting");
}

} // namespace hololoupe::cuda
