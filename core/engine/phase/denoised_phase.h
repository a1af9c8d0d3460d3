#pragma once

#include "kernels/api/geometry.h"
#include "kernels/math/complex.h"

#include <span>
#include <vector>

namespace hololoupe {

/// The wave, averaged along its own slopes wherever noise has filled it with residues. A path through such
/// noise would slip by whole turns. The result is empty where there is no such noise.
std::vector<math::Complex> denoisedWave(std::span<const math::Complex> wave, std::span<const float> phase,
                                        Size size);

} // namespace hololoupe
