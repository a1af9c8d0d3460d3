#pragma once

#include "kernels/api/buffer.h"
#include "kernels/threads/thread_pool.h"

namespace hololoupe::cpu {

/// Device::measureStack, a row at a time, so that all but the modulus stays in the cache.
class WindowMeans {
public:
    WindowMeans(Device& device, ThreadPool& pool) : device_(device), pool_(pool) {}

    void measure(const math::WindowArgs& args, const MeasuredStack& stack);

private:
    Device& device_;
    ThreadPool& pool_;
    Buffer<float> rows_;
    std::vector<math::Tally> bandTallies_;
};

} // namespace hololoupe::cpu
