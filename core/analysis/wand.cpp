#include "core/analysis/wand.h"

#include "core/base/blobs.h"

namespace hololoupe {
namespace {

/// There is nothing if the object may go on beyond the window.
std::optional<Outline> outlineInWindow(const Picture& picture, Region window, int x, int y,
                                       double edgeShare) {
    constexpr double smoothing = 1, leastDeviations = 3, edgeDeviations = 2, deviationsPerMedian = 1.4826;
    const Region shown = picture.region();
    const std::span<const float> values = picture.hostValues();
    Raster<float> relief(window);
    Mask rim(window);
    forEachPixel(window, [&](int column, int row) {
        const float value = values[(row - shown.y) * shown.width + column - shown.x];
        relief.at(column, row) = std::isfinite(value) ? value : 0;
        rim.at(column, row) = !window.grown(-2).contains(column, row);
    });
    relief = blurred(relief, smoothing);
    const float background = quantileIn(relief, rim, 0.5), height = relief.at(x, y) - background;
    const double noise =
        deviationsPerMedian *
        quantileIn(mapped([&](float value) { return std::abs(value - background); }, relief), rim, 0.5);
    if (std::abs(height) <= leastDeviations * noise)
        return std::nullopt;
    const auto edge = static_cast<float>(std::max(edgeShare, edgeDeviations * noise / std::abs(height)));
    const Raster<float> excess =
        mapped([&](float value) { return (value - background) / height - edge; }, relief);
    for (const Mask& blob : blobsOf(mapped([](float value) { return value > 0; }, excess)))
        if (blob.atOrZero(x, y) &&
            (window == shown || window.intersected(blob.region) == shown.intersected(blob.region)))
            return simplified(outlineOf(withoutHoles(blob), excess.over(blob.region)), 0.25);
    return std::nullopt;
}

} // namespace

Roi wandRegion(const Picture& picture, Point point, double edgeShare) {
    const Region shown = picture.region();
    if (distanceToArea(Roi::around(shown).outline(), point) != 0)
        throw Error("the point ({}, {}) lies outside the picture", point.x, point.y);
    const int x = std::clamp(static_cast<int>(std::lround(point.x)), shown.x, shown.x + shown.width - 1),
              y = std::clamp(static_cast<int>(std::lround(point.y)), shown.y, shown.y + shown.height - 1);
    // A small window may lie inside a large object, and find only a spot on it. The window therefore grows
    // until it is several times as wide as what it finds.
    constexpr int firstReach = 128;
    for (int reach = firstReach;; reach *= 2) {
        const Region window = Region{x, y, 1, 1}.grown(reach).intersected(shown);
        const std::optional<Outline> outline = outlineInWindow(picture, window, x, y, edgeShare);
        if (outline && outline->size() >= 3 && (window == shown || calipersOf(*outline).length < reach))
            return {"", Roi::Shape::Freehand, *outline};
        if (window == shown)
            throw Error("nothing stands out from the background at ({}, {})", x, y);
    }
}

} // namespace hololoupe
