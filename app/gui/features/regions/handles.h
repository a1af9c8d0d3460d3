#pragma once

#include "core/recipe/roi.h"

namespace hololoupe {

/// The places by which a region is reshaped: its corners, or those of its box where it has too many to drag.
std::vector<Point> handlesOf(const Roi& region);
/// With one of those moved. A box keeps at least one pixel.
Roi withHandleAt(Roi region, std::size_t handle, Point place);

} // namespace hololoupe
