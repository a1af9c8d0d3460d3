#pragma once

#include "core/recipe/recipe.h"
#include "kernels/api/buffer.h"

namespace hololoupe {

/// The pixels that a clean covers, and `surround` more on each side.
Region boundsOf(const Clean& clean, double surround);

/// The squared distance from each pixel of a patch to a clean's centre or stroke.
class DistanceMap {
public:
    const Buffer<float>& update(Device& device, const Clean& clean, Region patch);

private:
    Buffer<math::Complex> path_;
    Buffer<float> distances_;
};

} // namespace hololoupe
