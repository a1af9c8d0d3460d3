// Takes objects from the pixels of the wave to those of the picture, and puts them into pictures.
#pragma once

#include "core/engine/objects/body.h"
#include "core/engine/objects/outlined_object.h"
#include "core/engine/sphere_map.h"

#include <span>

namespace hololoupe {

/// `searched` is the region of the wave in which the body was found.
OutlinedObject objectOf(const Body& body, Region searched, const Recipe& recipe, const SphereMap& map);
/// The same object, for one whose outline and wave are in the map's pixels.
OutlinedObject inPicture(OutlinedObject object, const SphereMap& map);

/// The modulus of each object in its own plane, on an even background.
Raster<float> allInFocus(std::span<const OutlinedObject> objects, Region region);
/// In micrometres, and NaN where there is no object.
Raster<float> depthMapOf(std::span<const OutlinedObject> objects, Region region);

} // namespace hololoupe
