// Numbers read off a picture.
#pragma once

#include "core/engine/picture.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// The values along a line, in equal steps of at most one pixel with both ends included, interpolated between
/// pixels. A phase is interpolated the short way round. Points outside the picture take its edge's values.
std::vector<float> profileAlong(const Picture& picture, View view, Point from, Point to);

struct Statistics {
    std::size_t pixels = 0;
    double mean = 0;
    double deviation = 0; ///< With n - 1 in the denominator.
    double minimum = 0;
    double median = 0;
    double maximum = 0;
};

/// The finite values of these pixels, which must lie in the picture.
std::vector<float> valuesIn(const Picture& picture, const Mask& pixels);

/// The mean of a wrapped phase is that of its phasors, and the other numbers describe the phases within half
/// a turn of it, so the minimum and the maximum may lie beyond -π and π.
Statistics statisticsOf(std::vector<float> values, View view);

} // namespace hololoupe
