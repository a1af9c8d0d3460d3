#include "core/engine/objects/sharpness.h"

#include "kernels/api/launch.h"

#include <functional>

namespace hololoupe {
namespace {

/// A scan takes this many planes on each side, so many focal steps apart, and moves on at most this often.
constexpr int scanReach = 3, mostScans = 4;
constexpr double scanStep = 0.75;

struct Summit {
    std::size_t index = 0;
    double height = 0; ///< Above the curve on both of its sides. It is 0 where no peak is clear.
};

Summit clearestSummitOf(const std::vector<double>& curve) {
    constexpr std::ptrdiff_t reach = 6;
    constexpr double leastRise = 1.25;
    Summit clearest;
    for (auto peak = curve.begin() + 1; peak < curve.end() - 1; ++peak) {
        const auto first = peak - std::min(reach, peak - curve.begin()),
                   end = peak + std::min(reach + 1, curve.end() - peak);
        const double valley = std::max(*std::min_element(first, peak), *std::min_element(peak + 1, end));
        if (*peak - valley > clearest.height && *peak > leastRise * valley &&
            *peak >= std::max(peak[-1], peak[1]))
            clearest = {static_cast<std::size_t>(peak - curve.begin()), *peak - valley};
    }
    return clearest;
}

/// Where a scattered wave is strong, and takes light away more than it adds.
Point dimmestPlaceIn(const WavePatch& wave, const Mask& allowed) {
    const Raster<float> dimming = mapped(
        std::multiplies(), allowed,
        blurred(mapped([](std::complex<float> value) { return std::sqrt(std::norm(value)) - value.real(); },
                       wave),
                1.5));
    const auto index = static_cast<int>(std::ranges::max_element(dimming.values) - dimming.values.begin());
    const auto [row, column] = std::div(index, wave.region.width);
    return {1.0 * wave.region.x + column, 1.0 * wave.region.y + row};
}

/// Where the Gaussian through three equally spaced scores has its peak, in steps from the middle one.
double peakBetween(double before, double middle, double after) {
    const double rise = std::log(middle / before), fall = std::log(middle / after);
    return rise + fall > 0 && std::isfinite(rise + fall) ? (rise - fall) / (2 * (rise + fall)) : 0;
}

} // namespace

std::vector<math::Tally> Sharpness::rate(const Mask& rated, const std::vector<math::Transfer>& planes) {
    const std::vector<float> weights(rated.values.begin(), rated.values.end());
    chosen_.upload(device_, weights.data(), weights.size());
    scores_.reserve(device_, planes.size());
    const Region seen = rated.region.grown(1);
    propagator_.sweep(planes, seen, [&](int first, int count, const Buffer<math::Complex>& stack) {
        reduce<math::tallyOwnEdges>(device_, {rated.region.size(), count}, {scores_, first},
                                    math::EdgeArgs{rated.region.width}, chosen_,
                                    inParts(stack, seen.size().area()));
    });
    return scores_.download(device_, planes.size());
}

math::Transfer Sharpness::defocusBy(double distance) const {
    return transferTo(Grid::periodic(window_), scene_.levels().opticsOf(level_).inPlaneWave(), distance);
}

WavePatch Sharpness::defocused(double by) {
    return downloadPatch(device_, propagator_.in(defocusBy(by), box_).values, box_);
}

std::optional<Sharpness::Peak> Sharpness::peakNear(const WavePatch& patch, const Mask& blob, int level,
                                                   double z) {
    const Levels& levels = scene_.levels();
    box_ = patch.region;
    level_ = level;
    const int side = windowLength(std::max(box_.width, box_.height));
    window_ = {side, side};
    uploadPatch(device_, patch, patch_);
    propagator_.load({patch_, box_}, {box_.x, box_.y, side, side});
    // The light must stay among the rated pixels during a scan, or any blob would seem to have a focus.
    const Mask rated = widened(blob, 3.5 * levels.blurOn(level, z)).over(box_.grown(-1));
    const double step = scanStep * levels.focalStep(level, z);
    double middle = 0;
    for (int scan = 0; scan < mostScans; ++scan) {
        std::vector<math::Transfer> planes;
        for (int plane = -scanReach; plane <= scanReach; ++plane)
            planes.push_back(defocusBy(middle + plane * step));
        const std::vector<math::Tally> scores = rate(rated, planes);
        const auto best = std::ranges::max_element(scores, {}, &math::Tally::second);
        middle += static_cast<double>(best - scores.begin() - scanReach) * step;
        if (best != scores.begin() && best != scores.end() - 1)
            return Peak{middle + step * peakBetween(best[-1].second, best->second, best[1].second),
                        2 * best->second / (scores.front().second + scores.back().second + 1e-30f)};
    }
    return std::nullopt;
}

/// A peak at the end of a level's planes shows only with some more beyond it.
std::vector<double> Sharpness::withNeighbours(std::vector<double> depths, int level, DepthRange range) const {
    for (int more = 0; more < 2; ++more) {
        depths.insert(depths.begin(), depths.front() - 2 * scene_.levels().focalStep(level, depths.front()));
        depths.push_back(depths.back() + 2 * scene_.levels().focalStep(level, depths.back()));
    }
    std::erase_if(depths, [&](double z) {
        return scene_.isAtSensor(z) || (scene_.hasTwin() && z * (range.from + range.to) < 0);
    });
    return depths;
}

std::optional<Seed> Sharpness::sharpestAround(const Outline& outline, double z, DepthRange range) {
    const Levels& levels = scene_.levels();
    std::optional<Seed> best;
    double clearest = 0;
    for (const auto& [level, planned] : levels.planesIn(range)) {
        const std::vector<double> depths = withNeighbours(planned, level, range);
        if (depths.size() < 3)
            continue;
        const Outline shape = scaledBy(outline, 1 / pixelsOf(level));
        const double reach = std::max(levels.firstRing(z) / pixelsOf(level), 6.0);
        const Region box = boundsOf(shape).grown(static_cast<int>(1.5 * reach) + 1);
        const Raster<float> away = distancesTo(coverOf(shape, box));
        const Mask rated =
            mapped([&](float distance) { return distance < 1.5 * reach; }, away).over(box.grown(-1));
        const RingWindow window(levels, level, box, std::max(-depths.front(), depths.back()));
        propagator_.load(scene_.misfitOn(level), window.whole());
        propagator_.smooth(0.5f);
        std::vector<math::Transfer> planes(depths.size());
        std::ranges::transform(depths, planes.begin(), [&](double depth) { return window.toPlane(depth); });

        // The variance of the slope over its squared mean does not depend on how much light a plane has left.
        std::vector<double> sparseness;
        for (const auto pixels = static_cast<double>(countOf(rated));
             const math::Tally& sums : rate(rated, planes))
            sparseness.push_back(pixels * sums.first / (sums.weight * sums.weight + 1e-30) - 1);
        const Summit summit = clearestSummitOf(sparseness);
        if (summit.height <= clearest)
            continue;
        clearest = summit.height;
        const Point place =
            dimmestPlaceIn(downloadPatch(device_, propagator_.in(planes[summit.index], box).values, box),
                           mapped([&](float distance) { return distance < reach; }, away));
        best = {{place.x * pixelsOf(level), place.y * pixelsOf(level)},
                std::clamp(depths[summit.index], range.from, range.to)};
    }
    return best;
}

} // namespace hololoupe
