#include "core/analysis/focus/outline.h"

#include <cmath>

namespace hololoupe {
namespace {

/// Of the strongest scattering beside the edge.
constexpr float outlineLevel = 0.5f;
/// In pixels. Parts this close are one object, such as the cells of a colony.
constexpr int blobReach = 5;

struct Pixel {
    int x, y;
};

template <class Visit>
void forEachPixel(Region region, Visit visit) {
    for (int y = region.y; y < region.y + region.height; ++y)
        for (int x = region.x; x < region.x + region.width; ++x)
            visit(x, y);
}

Region squareAround(Pixel pixel, int reach, Size size) {
    return Region{pixel.x, pixel.y, 1, 1}.grown(reach).intersected(Region::whole(size));
}

/// The amplitude of the scattered wave, smoothed by about a pixel.
std::vector<float> scatteringOf(const Patch& patch) {
    const Size size = patch.region.size();
    std::vector<float> values(size.area()), across(size.area());
    std::ranges::transform(patch.values, values.begin(), [&](math::Complex wave) {
        return std::sqrt(math::power({wave.re - patch.args.level, wave.im}));
    });
    // Each pass also transposes, so two passes do both axes.
    const auto smoothRows = [](const std::vector<float>& source, Size shape, std::vector<float>& target) {
        forEachPixel(Region::whole(shape), [&](int x, int y) {
            const auto at = [&](int dx) {
                return source[y * shape.width + math::clampIndex(x + dx, shape.width)];
            };
            target[x * shape.height + y] = (at(-2) + at(2) + 4 * (at(-1) + at(1)) + 6 * at(0)) / 16;
        });
    };
    smoothRows(values, size, across);
    smoothRows(across, {size.height, size.width}, values);
    return values;
}

/// All that is joined to the strongest scattering beside an edge, which comes first.
std::vector<Pixel> blobAround(Pixel edge, std::vector<float> scattering, Size size) {
    const auto at = [&](Pixel pixel) -> float& { return scattering[pixel.y * size.width + pixel.x]; };
    Pixel seed = edge;
    forEachPixel(squareAround(edge, 3, size), [&](int x, int y) {
        if (at({x, y}) > at(seed))
            seed = {x, y};
    });
    const float level = outlineLevel * at(seed);
    constexpr float taken = -1;
    std::vector<Pixel> blob{seed};
    at(seed) = taken;
    for (std::size_t next = 0; next < blob.size(); ++next) {
        forEachPixel(squareAround(blob[next], blobReach, size), [&](int x, int y) {
            if (at({x, y}) > level) {
                at({x, y}) = taken;
                blob.push_back({x, y});
            }
        });
    }
    return blob;
}

} // namespace

Edge sharpestEdge(const Patch& patch, const Disk& within) {
    Edge edge{within.centre};
    std::vector<float> slopes;
    forEachPixel(Region::whole(patch.region.size()).grown(-1), [&](int x, int y) {
        const float slope = math::squaredSlope(
            math::neighboursOf(patch.args, patch.values.data(), x, y, patch.args.brightest));
        const Point place{static_cast<double>(patch.region.x + x), static_cast<double>(patch.region.y + y)};
        if (slope > edge.squaredSlope && within.contains(place))
            edge = {place, slope};
        slopes.push_back(slope);
    });
    const auto middle = slopes.begin() + std::ssize(slopes) / 2;
    std::ranges::nth_element(slopes, middle);
    edge.usualSquaredSlope = *middle;
    return edge;
}

Outline outlineAt(const Patch& patch, Point edge, Size image) {
    const Region region = patch.region;
    const Pixel start{math::clampIndex(static_cast<int>(edge.x) - region.x, region.width),
                      math::clampIndex(static_cast<int>(edge.y) - region.y, region.height)};
    const std::vector<float> scattering = scatteringOf(patch);
    const std::vector<Pixel> blob = blobAround(start, scattering, region.size());
    const auto amplitudeAt = [&](Pixel pixel) { return scattering[pixel.y * region.width + pixel.x]; };
    const auto [left, right] = std::ranges::minmax(blob, {}, &Pixel::x);
    const auto [top, bottom] = std::ranges::minmax(blob, {}, &Pixel::y);
    const Point middle{(left.x + right.x) / 2.0, (top.y + bottom.y) / 2.0};
    double radius = 0;
    for (const Pixel pixel : blob)
        radius = std::max(radius, std::hypot(pixel.x - middle.x, pixel.y - middle.y));

    const Region box{region.x + left.x, region.y + top.y, right.x - left.x + 1, bottom.y - top.y + 1};
    const Region reached = box.grown(blobReach).intersected(Region::whole(image));
    return {{{region.x + middle.x, region.y + middle.y}, radius},
            reached.intersected(region) != reached,
            amplitudeAt(blob.front()) / (amplitudeAt(std::ranges::max(blob, {}, amplitudeAt)) + 1e-20)};
}

} // namespace hololoupe
