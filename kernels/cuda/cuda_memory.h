#pragma once

#include "kernels/api/memory.h"
#include "kernels/cuda/runtime.h"

#include <atomic>
#include <memory>

namespace hololoupe::cuda {

/// Memory that is taken and given back in the order of one stream, so that freeing it stalls no other.
class CudaMemory final : public Memory {
public:
    CudaMemory(std::shared_ptr<const Stream> stream, std::size_t bytes);
    ~CudaMemory() override;

    void read(std::size_t offset, std::size_t bytes, void* target) const override;
    const void* cudaAddress() const override;

    template <class T = void>
    static T* address(const Memory* memory) {
        return memory ? static_cast<T*>(static_cast<const CudaMemory*>(memory)->data_) : nullptr;
    }

private:
    std::shared_ptr<const Stream> stream_;
    void* data_ = nullptr;
    bool isPooled_ = false;
    mutable std::atomic<bool> isLent_ = false; ///< Another library may have queued work on it.
};

/// Has the current GPU's pool keep some freed memory, which it would otherwise give up at every wait.
void keepSpareMemory();

} // namespace hololoupe::cuda
