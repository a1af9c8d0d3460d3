#pragma once

#include "core/base/image.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// The wave that a `remove` clean has fitted, in its object's own plane. The light there is 1 + wave.
struct RemovedObject {
    Clean clean;   ///< In the pixels of the recipe's SphereMap, like the region.
    Region region; ///< It may reach past the frame.
    Image wave;
};

} // namespace hololoupe
