// Cells on a slide in an off-axis microscope.
#pragma once

#include "core/recipe/optics.h"
#include "kernels/api/geometry.h"

#include <vector>

namespace hololoupe::cells {

inline constexpr Size size{1024, 768};
inline constexpr Optics optics{.wavelength = 633e-9, .pixel = 3.45e-6, .magnification = 60, .index = 1.337};

/// In focus, where 1 is the light of both beams. The reference is a little curved, as a real one is.
std::vector<float> intensity();

} // namespace hololoupe::cells
