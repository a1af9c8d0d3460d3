#include "core/engine/objects/edge_sweep.h"

#include "core/base/blobs.h"
#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

// These four are in a level's own pixels.
constexpr int edgeCell = 6;
constexpr float edgeBlur = 0.8f;
constexpr int clutterReach = 36, aimReach = 4;
/// In a cell of pure noise, the steepest slope stays well below this many times that of the quieter cells.
constexpr float leastStandingOut = 2.1f;
/// No camera is quieter, and a simulation's rounding errors are not objects.
constexpr float leastStep = 0.004f;

bool isHighestAround(const Raster<float>& steps, int column, int row) {
    bool isHighest = true;
    forEachPixel(Region{column, row, 1, 1}.grown(1),
                 [&](int x, int y) { isHighest &= steps.atOrZero(x, y) <= steps.at(column, row); });
    return isHighest;
}

void addThoseThatStandOut(const Raster<Seed>& cells, std::vector<Seed>& seeds) {
    const Raster<float> steps = mapped([](const Seed& seed) { return seed.step; }, cells);
    const auto quietIn = [&](Region region) { return quantileIn(steps, inverted(Mask(region)), 0.3); };
    // A large, grainy object fills its own surroundings, so they count for only so much.
    const float quiet = quietIn(steps.region), mostClutter = 2.5f * quiet;
    forEachPixel(steps.region, [&](int column, int row) {
        const float step = steps.at(column, row);
        if (step > std::max(leastStep, 0.7f * leastStandingOut * quiet) &&
            isHighestAround(steps, column, row) &&
            step >
                leastStandingOut *
                    std::min(quietIn(Region{column, row, 1, 1}.grown(clutterReach / edgeCell)), mostClutter))
            seeds.push_back(cells.at(column, row));
    });
}

} // namespace

std::vector<Seed> EdgeSweep::seedsIn(SweptArea area, DepthRange range, const Progress& progress) {
    std::vector<Seed> seeds;
    for (const auto& [level, depths] : scene_.levels().planesIn(range)) {
        progress.report(0);
        addThoseThatStandOut(sweepLevel(level, area, depths), seeds);
    }
    std::ranges::stable_sort(seeds, std::greater(), &Seed::step);
    return seeds;
}

std::vector<Seed> EdgeSweep::strongestAround(Point place, DepthRange range, const Progress& progress) {
    std::vector<Seed> seeds;
    for (const auto& [level, depths] : scene_.levels().planesIn(range)) {
        progress.report(0);
        seeds.push_back(std::ranges::max(sweepLevel(level, {boundsOf({place}), aimReach}, depths).values, {},
                                         &Seed::step));
    }
    std::ranges::stable_sort(seeds, std::greater(), &Seed::step);
    return seeds;
}

Raster<Seed> EdgeSweep::sweepLevel(int level, SweptArea area, const std::vector<double>& depths) {
    const Levels& levels = scene_.levels();
    const Region fine = area.region;
    const Region swept =
        Region{fine.x >> level, fine.y >> level, (fine.width >> level) + 1, (fine.height >> level) + 1}
            .grown(area.margin)
            .intersected(Region::whole(levels.sizeOf(level)));
    const RingWindow window(levels, level, swept.grown(1), std::max(-depths.front(), depths.back()));
    propagator_.load(scene_.misfitOn(level), window.whole());
    propagator_.smooth(edgeBlur);
    math::EdgeArgs args{swept.width, swept.height, 0, edgeCell};
    steepest_.setToZero(device_, swept.size().area());
    planes_.setToZero(device_, swept.size().area());
    std::vector<math::Transfer> transfers(depths.size());
    std::ranges::transform(depths, transfers.begin(), [&](double z) { return window.toPlane(z); });
    propagator_.sweep(transfers, window.box(), [&](int first, int count, const Buffer<math::Complex>& stack) {
        for (args.plane = first; args.plane < first + count; ++args.plane) {
            args.offset = (args.plane - first) * static_cast<int>(window.box().size().area());
            args.gain = scene_.gainAt(depths[args.plane]);
            run<math::keepSteepest>(device_, swept.size(), args, stack, steepest_, planes_);
        }
    });
    Raster<math::CellEdge> edges(
        {0, 0, (swept.width + edgeCell - 1) / edgeCell, (swept.height + edgeCell - 1) / edgeCell});
    run<math::pickEdges>(device_, edges.region.size(), args, steepest_, planes_,
                         edges_.reserve(device_, edges.values.size()));
    edges.values = edges_.download(device_, edges.values.size());
    return mapped(
        [&](math::CellEdge edge) {
            return Seed{{(swept.x + edge.x) * pixelsOf(level), (swept.y + edge.y) * pixelsOf(level)},
                        depths[edge.plane],
                        edge.step};
        },
        edges);
}

} // namespace hololoupe
