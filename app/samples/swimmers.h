// Bacteria in a chamber under an in-line microscope. Most swim, and some only drift.
#pragma once

#include "core/engine/simulation.h"

namespace hololoupe::swimmers {

inline constexpr Size size{448, 352};
inline constexpr Optics optics{.wavelength = 660e-9, .pixel = 6.5e-6, .magnification = 20, .index = 1.33};
inline constexpr DepthRange chamber{5e-6, 80e-6};
inline constexpr double frameRate = 25;

/// The cells of each frame.
std::vector<std::vector<ThinObject>> film();
/// The uneven light, where 1 is its brightest.
std::vector<float> light();

} // namespace hololoupe::swimmers
