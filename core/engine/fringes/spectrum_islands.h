// The parts of a hologram's spectrum that stand apart from frequency 0.
#pragma once

#include "core/recipe/fringes.h"
#include "kernels/api/geometry.h"

#include <span>
#include <vector>

namespace hololoupe {

struct Island {
    FrequencyDisk disk;      ///< Around its peak or its middle, and wide enough for its light.
    double energy = 0;       ///< Above the valley that parts it from frequency 0, over the squared mean.
    double share = 0;        ///< The same, over the hologram's variance.
    bool isStraight = false; ///< It has a sharp peak, as straight fringes do.
    bool isCompact = false;  ///< It has that, or much of its energy lies right around its summit.
    /// It is part of neither a ring around frequency 0 nor a ray from there, as in an in-line hologram.
    bool standsAlone = false;
};

/// `power` holds each bin of a hologram's spectrum, with frequency 0 first and at 1. The islands come
/// strongest first, without their mirror images. Broad ones that lie close together count as one.
std::vector<Island> islandsOf(std::vector<float> power, Size size);

} // namespace hololoupe
