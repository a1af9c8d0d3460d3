// Small pictures on the host, which know where they lie in a larger one.
#pragma once

#include "kernels/api/geometry.h"

#include <complex>
#include <cstdint>
#include <vector>

namespace hololoupe {

template <class Visit>
void forEachPixel(Region region, Visit visit) {
    for (int y = region.y; y < region.y + region.height; ++y)
        for (int x = region.x; x < region.x + region.width; ++x)
            visit(x, y);
}

template <class T>
struct Raster {
    Raster() = default;
    explicit Raster(Region covered) : region(covered), values(covered.size().area()) {}

    T& at(int x, int y) { return values[indexOf(x, y)]; }
    T at(int x, int y) const { return values[indexOf(x, y)]; }
    T atOrZero(int x, int y) const { return region.contains(x, y) ? at(x, y) : T{}; }
    std::size_t indexOf(int x, int y) const {
        return static_cast<std::size_t>(y - region.y) * region.width + (x - region.x);
    }

    /// The same picture over another region, with zeros where this one has no value.
    Raster over(Region other) const {
        Raster result(other);
        forEachPixel(region.intersected(other), [&](int x, int y) { result.at(x, y) = at(x, y); });
        return result;
    }

    Region region;
    std::vector<T> values;
};

using Mask = Raster<std::uint8_t>;
using WavePatch = Raster<std::complex<float>>;

/// Applies a function to each pixel of rasters that cover the same region. A test gives a Mask.
template <class Function, class First, class... Others>
auto mapped(Function function, const Raster<First>& first, const Raster<Others>&... others) {
    using Value = std::invoke_result_t<Function, First, Others...>;
    Raster<std::conditional_t<std::is_same_v<Value, bool>, std::uint8_t, Value>> result(first.region);
    for (std::size_t index = 0; index < first.values.size(); ++index)
        result.values[index] = function(first.values[index], others.values[index]...);
    return result;
}

Raster<float> moduliOf(const WavePatch& wave);

/// A Gaussian blur, which repeats the pixels at the edges.
Raster<float> blurred(const Raster<float>& raster, double sigma);

/// The distance from each pixel to the nearest that is set, along rows, columns and diagonals. It is up to 8%
/// longer than the straight line.
Raster<float> distancesTo(const Mask& mask);

/// The value that this share of the chosen pixels lie below, or 0 if none is chosen.
float quantileIn(const Raster<float>& raster, const Mask& chosen, double share);

/// The region's pixels on a grid that is finer by this factor.
inline Region enlarged(Region region, int factor) {
    return {region.x * factor, region.y * factor, region.width * factor, region.height * factor};
}

} // namespace hololoupe
