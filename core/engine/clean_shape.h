#pragma once

#include "core/base/blobs.h"
#include "core/recipe/recipe.h"
#include "kernels/api/buffer.h"

namespace hololoupe {

/// The pixels that a clean covers, and `surround` more on each side.
Region boundsOf(const Clean& clean, double surround);

/// The pixels of a region that a clean covers.
Mask maskOf(const Clean& clean, Region region);
/// The clean's own outline, or else the edge of all that it covers.
Outline outlineOf(const Clean& clean);
/// What the light inside a clean has more than the light around it, over that.
WavePatch waveInside(const Clean& clean, const WavePatch& plane);

/// The squared distance from each pixel of a patch to a clean's centre, stroke or area.
class DistanceMap {
public:
    const Buffer<float>& update(Device& device, const Clean& clean, Region patch);

private:
    Buffer<math::Complex> path_;
    Buffer<float> distances_;
};

} // namespace hololoupe
