#pragma once

#include "core/engine/wave.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// A wave as a camera with square pixels would have recorded it. Its first pixel keeps its place.
struct SquarePixels {
    Wave wave;
    Optics optics;
    Point step; ///< How many of the original pixels one of these spans, along each axis.
};

/// Interpolates along the pixels' longer side, into `storage`. A wave with square pixels is left as it is.
SquarePixels squarePixelsOf(Device& device, const Wave& wave, const Optics& optics, Buffer<float>& storage);

} // namespace hololoupe
