#include "core/analysis/particles/locator.h"
#include "core/analysis/particles/threshold_sweep.h"
#include "core/analysis/particles/voxel_components.h"
#include "core/engine/spectrum.h"
#include "core/engine/sphere_map.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

#include <numbers>

namespace hololoupe {
namespace {

void requireSensibleThreshold(const LocateSettings& settings) {
    if (settings.window < 1)
        throw Error("the window must be at least 1 pixel, not {}", settings.window);
    if (!std::isfinite(settings.sigmas) || settings.sigmas < 0)
        throw Error("the threshold must be 0 sigmas or more, not {:g}", settings.sigmas);
    if (settings.minVoxels < 0 || settings.maxVoxels < 0)
        throw Error("a limit on an object's voxels cannot be negative");
    if (settings.maxVoxels > 0 && settings.maxVoxels < settings.minVoxels)
        throw Error("no object has at least {} voxels and at most {}", settings.minVoxels,
                    settings.maxVoxels);
}

class ThresholdLocator final : public Locator {
public:
    ThresholdLocator(Engine& engine, const LocateSettings& settings)
        : engine_(engine), settings_(settings), spectrum_(engine.device()),
          sweep_(engine.device(), settings) {}

    std::vector<Detection> locate(const Recording& recording, const Recipe& recipe,
                                  const Progress& progress) override {
        if (recipe.propagator != Propagator::Angular)
            throw Error("particles are located with the angular spectrum, not the Fresnel transform");
        const Wave wave = engine_.cleanedWave(recording, recipe, progress.silent());
        if (std::min(wave.size.width, wave.size.height) < std::max(settings_.window, 2))
            throw Error("{} x {} pixels are too few for a window of {}", wave.size.width, wave.size.height,
                        settings_.window);
        ThresholdSweep::Selection selection = select(wave, recipe, evenDepths(recipe, wave.size), progress);
        progress.report(1);
        return objectsIn(std::move(selection), recipe, wave.size);
    }

    bool awaitsThreshold() const override { return sweep_.awaitsThreshold(); }

private:
    std::vector<Detection> objectsIn(ThresholdSweep::Selection&& selection, const Recipe& recipe,
                                     Size size) const {
        auto& [runs, statistics] = selection;
        const Region crop = regionOf(recipe, size);
        const std::vector<double> depths = evenDepths(recipe, size);
        const double spacing = depths.size() > 1 ? depths[1] - depths[0] : 0;
        const SphereMap map(recipe, size);
        std::vector<Detection> detections;
        for (const VoxelComponent& found : componentsOf(std::move(runs))) {
            const Point pixel = map.toPicture({found.x, found.y});
            if (isWithinLimits(found.voxels) && crop.contains(static_cast<int>(std::lround(pixel.x)),
                                                              static_cast<int>(std::lround(pixel.y)))) {
                detections.push_back(
                    detectionAt(recipe, size, pixel, depths.front() + found.plane * spacing,
                                std::sqrt(found.footprint / std::numbers::pi) / map.shrinkingAt(pixel)));
                detections.back().strength = (found.peak - statistics.mean) / statistics.deviation;
                detections.back().voxels = static_cast<int>(found.voxels);
            }
        }
        return detections;
    }

    ThresholdSweep::Selection select(const Wave& wave, const Recipe& recipe,
                                     const std::vector<double>& depths, const Progress& progress) {
        const double farthest = fartherOf(recipe.optics, depths.front(), depths.back());
        const Grid grid = Grid::choose(recipe.pad, wave.size, recipe.optics, farthest);
        const Region whole = Region::whole(wave.size);
        spectrum_.update(wave, whole, grid);
        // A clear object vanishes from the modulus of a measured wave in focus. Without the even light, it is
        // bright there.
        const std::optional<Band> band =
            !recipe.band && wave.isComplex && !recipe.kind().isInline ? Band{3, 1e9} : recipe.band;
        const auto refocus = [&](std::span<const int> planes, Memory& modulus) {
            std::array<math::Transfer, HL_PLANES> transfers;
            std::ranges::transform(planes, transfers.begin(), [&](int plane) {
                return withBand(transferTo(grid, recipe.optics, depths[plane]), band, wave.size.width);
            });
            engine_.device().refocusStack(*spectrum_.values(), transfers.data(),
                                          static_cast<int>(planes.size()), whole, math::ProjectModulus,
                                          modulus);
        };
        return sweep_.select({wave.size, static_cast<int>(depths.size()), refocus}, progress);
    }

    bool isWithinLimits(std::int64_t voxels) const {
        return voxels >= settings_.minVoxels && (settings_.maxVoxels == 0 || voxels <= settings_.maxVoxels);
    }

    Engine& engine_;
    LocateSettings settings_;
    Spectrum spectrum_;
    ThresholdSweep sweep_;
};

} // namespace

std::unique_ptr<Locator> createThresholdLocator(Engine& engine, const LocateSettings& settings) {
    requireSensibleThreshold(settings);
    return std::make_unique<ThresholdLocator>(engine, settings);
}

} // namespace hololoupe
