#pragma once

#include "kernels/api/gpu_device.h"
#include "kernels/opencl/connection.h"

namespace hololoupe::opencl {

/// An unscaled, complex, in-place VkFFT plan. VkFFT's header is slow to compile, so it stays out of this one.
class FftPlan {
public:
    FftPlan(FftShape shape, const Connection& connection);
    ~FftPlan();

    void execute(Memory& data, bool inverse);

private:
    struct State;

    const Connection& connection_;
    std::unique_ptr<State> state_;
};

} // namespace hololoupe::opencl
