#pragma once

#include "kernels/api/gpu_device.h"
#include "kernels/cuda/runtime.h"

#include <cufft.h>

namespace hololoupe::cuda {

/// A complex cuFFT plan. Its work area is lent for each run, so that many plans can share one.
class FftPlan {
public:
    FftPlan(FftShape shape, const Stream& stream);
    ~FftPlan();
    FftPlan(const FftPlan&) = delete;
    FftPlan& operator=(const FftPlan&) = delete;

    std::size_t workBytes() const { return workBytes_; }

    /// `direction` is CUFFT_FORWARD or CUFFT_INVERSE.
    void execute(const Memory& source, Memory& target, int direction, Memory& work) const;

private:
    explicit FftPlan(const Stream& stream);

    const Stream& stream_;
    cufftHandle handle_ = 0;
    std::size_t workBytes_ = 0;
};

} // namespace hololoupe::cuda
