// A line's and a region's numbers, in physical units where the optics are known.
#pragma once

#include "core/base/table.h"
#include "core/engine/picture.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// A picture, and what it was made from.
struct Measured {
    const Picture& picture;
    View view;
    const Recipe& recipe;
    Size size; ///< Of the hologram.
};

/// One row for each step along the line: the distance, the place and the value.
Table profileTable(const Measured& measured, Point from, Point to);

/// One row: the region, the plane and the statistics. Where the view is a measured, unwrapped phase, the
/// background around the region follows, and last the dry mass above that background.
Table statisticsTable(const Measured& measured, Region region);

} // namespace hololoupe
