#pragma once

#include "core/engine/objects/outlined_object.h"

#include <optional>
#include <span>

namespace hololoupe {

/// The clear objects, such as cells, in a plane whose phase is flattened and unwrapped. Those that touch are
/// cut apart. There is nothing where what stands out absorbs light or is out of focus.
std::optional<std::vector<OutlinedObject>> clearObjectsIn(const WavePatch& plane, const Raster<float>& phase,
                                                          double z);

/// The same for outlines that are already known.
std::vector<OutlinedObject> clearObjectsWithin(std::span<const Outline> outlines, const WavePatch& plane,
                                               const Raster<float>& phase, double z);

} // namespace hololoupe
