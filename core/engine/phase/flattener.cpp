#include "core/engine/phase/flattener.h"

#include "kernels/api/launch.h"

namespace hololoupe {

static_assert(HL_POWERS == maxFlatteningOrder + 1);

math::SurfaceArgs surfaceArgsFor(const Surface& surface, Size size, Size cells) {
    math::SurfaceArgs args{size.width, size.height, cells.width, cells.height};
    for (const auto& [powerU, powerV, factor] : surface.terms)
        args.terms[powerV * HL_POWERS + powerU] = static_cast<float>(factor / (2 * HL_PI));
    return args;
}

Size backgroundCellsOf(Size size, int mostCells) {
    return {std::min(size.width, mostCells), std::min(size.height, mostCells)};
}

/// The slopes come first, since a strong curvature wraps many times within one cell.
Flattener::CellMeans Flattener::average(const Wave& plane, int order) {
    const Size size = plane.size, grid = backgroundCellsOf(size, mostCells_);
    const auto values = recast<math::Complex>(*plane.values);
    run<math::averageSteps>(device_, grid, surfaceArgsFor(Surface(0), size, grid), values,
                            cells_.reserve(device_, 2 * grid.area()));
    const Surface rough =
        surfaceAlongSlopes(cells_.download(device_, 2 * grid.area()), grid, size, std::clamp(order, 2, 4));
    run<math::averageFlattened>(device_, grid, surfaceArgsFor(rough, size, grid), values, cells_);
    return {grid, rough, cells_.download(device_, grid.area())};
}

BackgroundFit Flattener::fit(const Wave& plane, int order, std::span<const Region> regions) {
    const auto [grid, rough, means] = average(plane, order);
    return fitBackground(means, rough, grid, plane.size, order, regions);
}

std::vector<BackgroundFit> Flattener::fitUpTo(const Wave& plane, int order) {
    const auto [grid, rough, means] = average(plane, order);
    std::vector<BackgroundFit> fits;
    for (int lower = 0; lower <= order; ++lower)
        fits.push_back(fitBackground(means, rough, grid, plane.size, lower, {}));
    return fits;
}

void Flattener::subtract(const Surface& surface, Size size, Buffer<float>& plane) {
    run<math::flattenPlane>(device_, size, surfaceArgsFor(surface, size), recast<math::Complex>(plane));
}

} // namespace hololoupe
