// Connected sets of pixels, and the way from them to outlines and back.
#pragma once

#include "core/base/outline.h"
#include "core/base/raster.h"

namespace hololoupe {

std::size_t countOf(const Mask& mask);
Mask inverted(const Mask& mask);
/// Adds all within this distance of the mask, inside its region.
Mask widened(const Mask& mask, double distance);
/// Fills the slits and bays that a disk of this radius cannot enter.
Mask closed(const Mask& mask, double radius);
/// True if a pixel is set in both.
bool meet(const Mask& first, const Mask& second);

/// Each set of pixels that touch by a side or a corner, over its own bounds and one pixel more.
std::vector<Mask> blobsOf(Mask mask);

/// Fills the gaps that do not reach the region's edge, where no disk wider than this radius fits in.
Mask withoutHoles(const Mask& mask, double widest = HUGE_VAL);

/// The distance from each pixel to the nearest outside the mask. Its greatest value is half the thickness.
inline Raster<float> depthsIn(const Mask& mask) {
    return distancesTo(inverted(mask));
}

/// Cuts a blob along the valleys of a relief, by a watershed. Two hills are cut apart if they are of similar
/// height, at least `leastPeak` high, and joined only well below their tops.
std::vector<Mask> splitAtNecks(const Mask& blob, const Raster<float>& relief, float leastPeak);

/// The outer edge of a blob. It runs where `excess` crosses 0, and else midway between the pixels.
Outline outlineOf(const Mask& blob, const Raster<float>& excess = {});

/// The pixels whose centres lie inside the outline.
Mask maskOf(const Outline& outline, Region region);
/// The same with the pixels that hold its corners, so that a thin outline is not lost between the pixels.
Mask coverOf(const Outline& outline, Region region);

} // namespace hololoupe
