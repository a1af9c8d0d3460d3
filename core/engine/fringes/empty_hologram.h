#pragma once

#include "core/engine/fringes/demodulator.h"

namespace hololoupe {

/// What the sideband of an off-axis hologram's background holds.
enum class EmptyWave {
    Smooth,       ///< The wave of the set-up without an object, which can be divided by.
    Missing,      ///< Nothing to speak of, as in a picture of the reference beam alone.
    SameSpeckle,  ///< The speckle of the hologram itself, as in a double exposure.
    OtherSpeckle, ///< Speckle or noise, which would turn the quotient into noise.
};

/// Both holograms are real, and in the same units. Waits for the device.
EmptyWave examineEmptyHologram(Device& device, const Wave& empty, const Wave& hologram,
                               FrequencyDisk sideband);

} // namespace hololoupe
