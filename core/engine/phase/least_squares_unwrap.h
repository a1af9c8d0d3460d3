#pragma once

#include "core/base/progress.h"
#include "core/engine/wave.h"

namespace hololoupe {

/// Unwraps on the device. With no residue, one Poisson solve is exact; else the steps that are dark or that
/// contradict the others lose their weight, until the turns stop changing.
class LeastSquaresUnwrap {
public:
    explicit LeastSquaresUnwrap(Device& device) : device_(device) {}

    /// Writes the whole turns to add to each pixel's phase.
    void findTurns(const Wave& wave, const Buffer<float>& phase, Buffer<float>& turns,
                   const Progress& progress);

private:
    void descend(const Buffer<float>& phase, Size size, int steps);
    /// Reads residual_, and writes smoothed_.
    void solvePoisson(Size size);

    Device& device_;
    Buffer<float> estimate_, residual_, smoothed_, direction_, trust_;
    Buffer<math::Complex> weights_, spectrum_, solution_;
    Buffer<math::Tally> tallies_;
};

} // namespace hololoupe
