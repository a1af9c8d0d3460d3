#include "core/engine/clean_shape.h"

#include <cmath>

#include "kernels/api/launch.h"

namespace hololoupe {

Region boundsOf(const Clean& clean, double surround) {
    const std::vector<Point> path = clean.path();
    const auto [leftmost, rightmost] = std::ranges::minmax(path, {}, &Point::x);
    const auto [topmost, lowest] = std::ranges::minmax(path, {}, &Point::y);
    const double reach = clean.radius + surround;
    const int left = static_cast<int>(std::floor(leftmost.x - reach)),
              top = static_cast<int>(std::floor(topmost.y - reach));
    return {left, top, static_cast<int>(std::ceil(rightmost.x + reach)) - left + 1,
            static_cast<int>(std::ceil(lowest.y + reach)) - top + 1};
}

Mask maskOf(const Clean& clean, Region region) {
    Mask mask(region);
    forEachPixel(boundsOf(clean, 0).intersected(region), [&](int x, int y) {
        mask.at(x, y) = clean.distanceTo({1.0 * x, 1.0 * y}) < clean.radius;
    });
    return mask;
}

Outline outlineOf(const Clean& clean) {
    if (!clean.outline.empty())
        return clean.outline;
    const std::vector<Mask> blobs =
        clean.stroke.empty() ? std::vector<Mask>() : blobsOf(maskOf(clean, boundsOf(clean, 1)));
    return blobs.empty() ? circleAround(clean.centre, clean.radius)
                         : outlineOf(std::ranges::max(blobs, {}, countOf));
}

WavePatch waveInside(const Clean& clean, const WavePatch& plane) {
    const Mask inside = maskOf(clean, plane.region);
    std::complex<float> around;
    for (std::size_t index = 0; index < plane.values.size(); ++index)
        around += inside.values[index] ? 0 : plane.values[index];
    const auto count = static_cast<float>(plane.values.size() - countOf(inside));
    const std::complex<float> level = std::abs(around) > 0 ? around / count : 1;
    return mapped(
        [&](std::complex<float> value, std::uint8_t isInside) { return isInside ? value / level - 1.0f : 0; },
        plane, inside);
}

const Buffer<float>& DistanceMap::update(Device& device, const Clean& clean, Region patch) {
    // Relative to the patch, which keeps the points exact in single precision.
    std::vector<math::Complex> points;
    for (const Point& point : clean.path())
        points.push_back({static_cast<float>(point.x - patch.x), static_cast<float>(point.y - patch.y)});
    path_.upload(device, points.data(), points.size());
    run<math::mapDistances>(
        device, patch.size(),
        math::PathArgs{patch.width, static_cast<int>(points.size()), !clean.outline.empty()}, path_,
        distances_.reserve(device, patch.size().area()));
    return distances_;
}

} // namespace hololoupe
