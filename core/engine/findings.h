#pragma once

#include "core/model/fringes.h"
#include "core/model/warning.h"

#include <string>

namespace hololoupe {

/// What the engine worked out where the recipe left it open, and what it used where it did not.
struct Findings {
    std::optional<FrequencyDisk> sideband;
    std::vector<double> steps;       ///< Of phase shifting, in degrees.
    std::vector<double> gains;       ///< The brightness of each of those frames.
    std::vector<std::string> doubts; ///< A sentence each.
    Warnings warnings;
};

} // namespace hololoupe
