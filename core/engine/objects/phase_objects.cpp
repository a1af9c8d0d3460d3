#include "core/engine/objects/phase_objects.h"

#include "core/base/blobs.h"
#include "core/base/parallel.h"
#include "core/engine/phase/quantile.h"

#include <algorithm>
#include <iterator>

namespace hololoupe {
namespace {

// In radians, and in multiples of the background's ripple. An object must reach the peak, and ends at the
// edge.
constexpr float leastPeak = 0.25f, peakInRipples = 7;
constexpr float leastEdge = 0.06f, edgeInRipples = 3;
/// An object ends no lower than this share of its height, or a halo would count as part of it.
constexpr float edgeShare = 0.06f;
// In pixels.
constexpr double phaseBlur = 1.2;
constexpr int skirt = 4, surroundWidth = 16;
constexpr float leastCellRadius = 5;
/// Out of focus, as much of an object shows in the modulus as in the phase. This is a ratio of powers.
constexpr double mostAbsorption = 0.15;

struct Levelling {
    float phase, ripple, modulus;
};

/// The background is the lower part of the phases, since cells may cover most of the plane.
Levelling backgroundOf(const WavePatch& plane, const Raster<float>& phase) {
    std::vector<double> phases, moduli;
    const std::size_t stride = phase.values.size() / 50'000 | 1;
    for (std::size_t index = 0; index < phase.values.size(); index += stride) {
        phases.push_back(phase.values[index]);
        moduli.push_back(std::abs(plane.values[index]));
    }
    double middle = 0, ripple = 0;
    for (int round = 0; round < 4; ++round) {
        middle = quantileOf(phases, round == 0 ? 0.3 : 0.5);
        ripple = middle - quantileOf(phases, 0.16);
        std::erase_if(phases, [&](double value) { return value > middle + 6 * ripple; });
    }
    return {static_cast<float>(middle), static_cast<float>(ripple),
            static_cast<float>(quantileOf(moduli, 0.5))};
}

/// Cuts a blob into cells, by both its waists and the valleys of its phase.
std::vector<Mask> cellsOf(const Mask& blob, const Raster<float>& height, float least) {
    const Raster<float> own = height.over(blob.region);
    const float floor = edgeShare * quantileIn(own, blob, 0.98);
    std::vector<Mask> cells;
    for (const Mask& piece : blobsOf(
             mapped([&](std::uint8_t isSet, float value) { return isSet && value > floor; }, blob, own))) {
        const Mask solid = withoutHoles(piece, leastCellRadius);
        const Raster<float> depths = depthsIn(solid), heights = height.over(solid.region);
        const float top = quantileIn(heights, solid, 1), thickest = std::ranges::max(depths.values);
        if (top < least || thickest < 2)
            continue;
        const Raster<float> relief =
            mapped([&](float depth,
                       float value) { return std::sqrt(depth * thickest * std::max(value, 0.0f) / top); },
                   depths, heights);
        std::ranges::move(splitAtNecks(solid, relief, leastCellRadius), std::back_inserter(cells));
    }
    return cells;
}

/// Demodulation leaves thin ripples along the edges of a frame.
bool isEdgeRipple(const Mask& cell, Region frame) {
    constexpr int rim = 8;
    return 4 * countOf(cell.over(cell.region.intersected(frame.grown(-rim)))) < countOf(cell);
}

/// Each cell's phase is taken over the background around it, and its skirt ends half-way to a neighbour.
std::vector<OutlinedObject> objectsOfCells(const std::vector<Mask>& cells, const WavePatch& plane,
                                           const Raster<float>& phase, Levelling background, double z) {
    Mask taken(plane.region);
    for (const Mask& cell : cells)
        forEachPixel(cell.region.intersected(plane.region),
                     [&](int x, int y) { taken.at(x, y) |= cell.at(x, y); });
    std::vector<OutlinedObject> objects(cells.size());
    const auto describe = [&](const Mask& cell) {
        const Region near = cell.region.grown(skirt + surroundWidth).intersected(plane.region);
        const Raster<float> fromOwn = distancesTo(cell.over(near)), fromAny = distancesTo(taken.over(near));
        const Mask surround =
            mapped([](float own, float any) { return any > skirt && own < skirt + surroundWidth; }, fromOwn,
                   fromAny);
        const float level = countOf(surround) > 20 ? quantileIn(phase, surround, 0.5) : background.phase;
        const Region box = cell.region.grown(skirt).intersected(plane.region);
        OutlinedObject object{outlineOf(cell), z, WavePatch(box), Raster<float>(box),
                              (quantileIn(phase, cell, 0.98) - level) / (background.ripple + 1e-6)};
        forEachPixel(box, [&](int x, int y) {
            if (fromOwn.at(x, y) > std::min<float>(skirt, fromAny.at(x, y)))
                return;
            object.phase.at(x, y) = phase.at(x, y) - level;
            object.wave.at(x, y) =
                std::polar(std::abs(plane.at(x, y)) / background.modulus, object.phase.at(x, y)) - 1.0f;
        });
        return object;
    };
    shareAmongCores(
        cells.size(),
        [&](std::size_t from, std::size_t to) {
            std::transform(&cells[from], &cells[from] + (to - from), &objects[from], describe);
        },
        1);
    return objects;
}

} // namespace

std::optional<std::vector<OutlinedObject>> clearObjectsIn(const WavePatch& plane, const Raster<float>& phase,
                                                          double z) {
    Raster<float> height = blurred(phase, phaseBlur);
    const Levelling background = backgroundOf(plane, height);
    for (float& value : height.values)
        value -= background.phase;
    const float edge = std::max(leastEdge, edgeInRipples * background.ripple);
    const float peak = std::max(leastPeak, peakInRipples * background.ripple);
    std::vector<Mask> cells;
    for (const Mask& blob : blobsOf(mapped([&](float value) { return value > edge; }, height)))
        std::ranges::move(cellsOf(blob, height, peak), std::back_inserter(cells));
    std::erase_if(cells, [&](const Mask& cell) { return isEdgeRipple(cell, plane.region); });

    double delays = 0, losses = 0;
    for (const Mask& cell : cells) {
        forEachPixel(cell.region.grown(-1), [&](int x, int y) {
            if (!cell.at(x, y))
                return;
            delays += std::pow(height.at(x, y), 2);
            losses += std::pow(std::log(std::sqrt(std::norm(plane.at(x, y))) / background.modulus + 0.01), 2);
        });
    }
    if (!(losses < mostAbsorption * delays))
        return std::nullopt;

    return objectsOfCells(cells, plane, phase, background, z);
}

std::vector<OutlinedObject> clearObjectsWithin(std::span<const Outline> outlines, const WavePatch& plane,
                                               const Raster<float>& phase, double z) {
    std::vector<Mask> cells;
    for (const Outline& outline : outlines)
        cells.push_back(coverOf(outline, boundsOf(outline).grown(2)));
    return objectsOfCells(cells, plane, phase, backgroundOf(plane, blurred(phase, phaseBlur)), z);
}

} // namespace hololoupe
