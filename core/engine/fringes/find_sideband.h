#pragma once

#include "core/engine/wave.h"
#include "core/recipe/fringes.h"

namespace hololoupe {

struct FoundSideband {
    /// Of the two mirror images, the one with a positive x, or with a positive y where x is about 0.
    FrequencyDisk disk;
    bool isClear = false;    ///< The hologram is surely off-axis.
    bool isBroad = false;    ///< The fringes are bent, or speckled.
    bool isSpeckled = false; ///< The wave is speckle, as from a rough object.
    /// All clear and distinct carriers, strongest first. The first is the disk's centre. Empty unless clear.
    std::vector<Frequency> carriers;
};

/// Searches a real hologram. There is nothing where no island stands apart from the middle of its spectrum.
/// Waits for the device.
std::optional<FoundSideband> findSidebandOf(Device& device, const Wave& hologram);

/// The radius for a carrier that was given: wide enough for the broad sideband that it lies in, and clear of
/// other carriers.
double radiusAround(Frequency carrier, const std::optional<FoundSideband>& found);

} // namespace hololoupe
