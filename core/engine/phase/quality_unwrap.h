#pragma once

#include "kernels/api/geometry.h"
#include "kernels/math/complex.h"

#include <span>
#include <vector>

namespace hololoupe {

/// The whole turns to add to each pixel's phase. It spreads from the smoothest, brightest pixels to the
/// worst, so that an error has nowhere left to go.
std::vector<float> turnsByQuality(std::span<const math::Complex> wave, std::span<const float> phase,
                                  Size size);

/// The same, but noisy parts follow the unwrapped phase of their denoised wave.
std::vector<float> turnsThroughNoise(std::span<const math::Complex> wave, std::span<const float> phase,
                                     Size size);

} // namespace hololoupe
