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

/// One row for each step along the path: the distance, the place and the value.
Table profileTable(const Measured& measured, const std::vector<Point>& path);

/// One row: the region, the plane and the statistics. Where the view is a measured, unwrapped phase, the
/// background around the region follows, and the dry mass above that background. A line gives its length,
/// and the statistics of its profile.
Table statisticsTable(const Measured& measured, const Roi& region);

} // namespace hololoupe
