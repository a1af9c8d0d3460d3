#include "core/analysis/measure_background.h"

#include "core/engine/phase/background_fit.h"

#include <cmath>

namespace hololoupe {
namespace {

/// The part of the region that may hold its object. At a side where the picture leaves less than half of the
/// band, it shrinks to make room for the band.
Region withoutStandInRim(Region region, Region shown, int band) {
    const auto inset = [&](int room, int length) {
        return 2 * room < band ? std::max(length / 8 - room, 0) : 0;
    };
    const int left = inset(region.x - shown.x, region.width), top = inset(region.y - shown.y, region.height),
              right = inset(shown.x + shown.width - region.x - region.width, region.width),
              bottom = inset(shown.y + shown.height - region.y - region.height, region.height);
    return {region.x + left, region.y + top, region.width - left - right, region.height - top - bottom};
}

double meanOver(const Surface& surface, const Mask& pixels, Region window) {
    double sum = 0, count = 0;
    forEachPixel(pixels.region, [&](int x, int y) {
        if (!pixels.at(x, y))
            return;
        sum += surface.at(2 * (x - window.x + 0.5) / window.width - 1,
                          2 * (y - window.y + 0.5) / window.height - 1);
        ++count;
    });
    return sum / count;
}

} // namespace

std::optional<RegionBackground> backgroundUnder(const Picture& picture, const Mask& pixels,
                                                double unitsPerRadian) {
    constexpr int leastBand = 8, mostCells = 40;
    constexpr double bandShare = 0.3, betterFit = 0.7, deviationsPerMedian = 1.4826;
    const Region shown = picture.region(), region = pixels.region;
    if (region.empty())
        return std::nullopt;
    const int band = std::max(leastBand, static_cast<int>(bandShare * std::sqrt(region.size().area())));
    const Region window = region.grown(band).intersected(shown),
                 object = withoutStandInRim(region, shown, band);
    const Size cells{std::min(window.width, mostCells), std::min(window.height, mostCells)};

    const std::span<const float> values = picture.hostValues();
    std::vector<double> phases(cells.area());
    std::vector<bool> usable(cells.area());
    for (int index = 0; index < std::ssize(phases); ++index) {
        // Each cell is centred where the fit takes it to be, so that a steep tilt adds no scatter.
        const int column = index % cells.width, row = index / cells.width;
        const double left = 1.0 * column * window.width / cells.width,
                     width = 1.0 * window.width / cells.width, top = 1.0 * row * window.height / cells.height,
                     height = 1.0 * window.height / cells.height;
        const auto overlap = [](int pixel, double from, double length) {
            return std::max(std::min(pixel + 1.0, from + length) - std::max<double>(pixel, from), 0.0);
        };
        double sum = 0;
        for (int y = static_cast<int>(top); y < std::min<double>(top + height, window.height); ++y)
            for (int x = static_cast<int>(left); x < std::min<double>(left + width, window.width); ++x)
                sum += overlap(x, left, width) * overlap(y, top, height) *
                       values[(window.y - shown.y + y) * shown.width + window.x - shown.x + x];
        usable[index] = std::isfinite(sum) && !object.contains(window.x + static_cast<int>(left + width / 2),
                                                               window.y + static_cast<int>(top + height / 2));
        phases[index] = std::isfinite(sum) ? sum / (width * height * unitsPerRadian) : 0;
    }

    std::vector<BackgroundFit> fits;
    for (const int order : {1, 2})
        if (std::optional<BackgroundFit> fit = fitBackground(phases, usable, cells, order))
            fits.push_back(std::move(*fit));
    if (fits.empty())
        return std::nullopt;
    const BackgroundFit& fit = fits[simplestOf(fits, betterFit)];
    return RegionBackground{meanOver(fit.surface, pixels, window) * unitsPerRadian,
                            deviationsPerMedian * fit.misfit * std::abs(unitsPerRadian)};
}

} // namespace hololoupe
