#pragma once

#include "core/base/raster.h"

namespace hololoupe {

/// The smooth lighting behind the objects, from the mean power in each cell of a frame. Cells that lie far
/// from it, as in the shadow of a large object, have no say. `sigma` is the scale of its finest changes, in
/// cells.
Raster<float> lightingBehind(const Raster<float>& powers, double sigma);

} // namespace hololoupe
