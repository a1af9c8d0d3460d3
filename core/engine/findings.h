#pragma once

#include "core/base/point.h"
#include "core/base/warning.h"
#include "core/recipe/fringes.h"

namespace hololoupe {

/// What the engine worked out where the recipe left it open, and what it used where it did not.
struct Findings {
    std::optional<FrequencyDisk> sideband;
    std::optional<Frequency> removedCarrier; ///< The steep tilt that phase shifting took out of its wave.
    std::vector<double> steps;               ///< Of phase shifting, in degrees, at the middle of the frame.
    std::vector<double> gains;               ///< The brightness of each of those frames.
    int repairedPixels = 0;                  ///< They were dead or not finite, and were replaced.
    std::vector<Point> idleCleans;           ///< The centres of those that took out hardly anything.
    Warnings warnings;
};

} // namespace hololoupe
