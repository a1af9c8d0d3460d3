#pragma once

#include "core/analysis/tracks/tracks.h"

#include <cmath>

namespace hololoupe {

/// How one track moves, in metres and frames. What it is too short for is NaN.
struct Motility {
    double swimSpeed = NAN;     ///< Along its path, without noise and diffusion. It is 0 unless it swims.
    double straightSpeed = NAN; ///< From its first point to its last.
    double straightness = NAN;  ///< The second over the first. Like the next, it is known only for a swimmer.
    double turningAngle = NAN;  ///< The mean, in radians, between its successive stretches.
    double turningLag = NAN;    ///< The frames that such a stretch lasts.
    double diffusion = NAN;     ///< Sideways, without noise and swimming.
};

/// docs/motility.md explains the estimators.
Motility motilityOf(const Track& track);

} // namespace hololoupe
