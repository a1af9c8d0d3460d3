// Where an object lies in a plane in which it is sharp. This reads one small patch, on the host.
#pragma once

#include "core/analysis/focus/focus_window.h"

namespace hololoupe {

struct Edge {
    Point place;
    double squaredSlope = 0;
    double usualSquaredSlope = 0; ///< The median of the patch: that of its noise and fringes.
};

Edge sharpestEdge(const Patch& patch, const Disk& within);

struct Outline {
    Disk disk;           ///< Just covers it.
    bool isCut = false;  ///< It goes on beyond the patch, where the image does too.
    double strength = 0; ///< The scattered amplitude at the edge, over the largest in the blob.
};

/// The blob of scattered light that an edge belongs to.
Outline outlineAt(const Patch& patch, Point edge, Size image);

} // namespace hololoupe
