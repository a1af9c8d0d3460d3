// The background under a region of an unwrapped phase, as the picture around the region tells it.
#pragma once

#include "core/engine/picture.h"

#include "core/recipe/scale.h"
#include <optional>

namespace hololoupe {

/// In the picture's unit.
struct RegionBackground {
    double mean = 0;      ///< Over the region.
    double deviation = 0; ///< How far the background around the region scatters about the fit.
};

/// Fits a plane, or a paraboloid where that fits clearly better, to a band around the region's box, and
/// passes over other objects there. Where the picture's edge cuts the band off, the region's own rim stands
/// in for it. There is nothing for a picture that is too small for a fit.
std::optional<RegionBackground> backgroundUnder(const Picture& picture, const Mask& pixels,
                                                double unitsPerRadian);

} // namespace hololoupe
