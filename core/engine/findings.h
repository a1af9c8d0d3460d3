#pragma once

#include "core/model/fringes.h"
#include "core/model/warning.h"

namespace hololoupe {

/// What the engine worked out where the recipe left it open, and what it used where it did not.
struct Findings {
    std::optional<FrequencyDisk> sideband;
    std::optional<Frequency> removedCarrier; ///< The steep tilt that phase shifting took out of its wave.
    std::vector<double> steps;               ///< Of phase shifting, in degrees, at the middle of the frame.
    std::vector<double> gains;               ///< The brightness of each of those frames.
    Warnings warnings;
};

} // namespace hololoupe
