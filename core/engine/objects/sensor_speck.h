#pragma once

#include "core/engine/objects/outlined_object.h"

#include <optional>

namespace hololoupe {

/// The pixels on each side of a place that speckOnSensor() needs.
inline constexpr int sensorSpeckReach = 40;

/// Dust on the camera itself, close to a place of the hologram. It has not passed the objective, so its
/// detail may be finer than any that a plane can hold.
std::optional<OutlinedObject> speckOnSensor(const Raster<float>& hologram, Point place);

} // namespace hololoupe
