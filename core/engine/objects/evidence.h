// How much it takes for a blob to count as an object. The limits were set on real holograms of bacteria,
// plankton and paramecia, between the blobs of true objects and those of fringes, caustics and noise.
#pragma once

#include "core/engine/objects/silhouette.h"

namespace hololoupe {

enum class Evidence {
    None,
    Faint, ///< It is believed only where a user has pointed at it.
    Likely,
    Sure, ///< It comes to a clear focus, so no other depth need be tried.
};

/// `prominence` is that of its focus. At the sensor, anything in an in-line hologram could pass for an
/// object.
Evidence evidenceOf(const Silhouette& seen, float prominence, bool isAtSensor);

} // namespace hololoupe
