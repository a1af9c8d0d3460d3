// Finds the clearest objects, takes them out, and looks again in what is left until only noise remains.
#include "core/analysis/particles/disk_trials.h"
#include "core/analysis/particles/fitted_space.h"
#include "core/analysis/particles/ghosts.h"
#include "core/analysis/particles/hologram_fit.h"
#include "core/analysis/particles/locator.h"
#include "core/analysis/particles/matched_sweep.h"
#include "core/engine/square_pixels.h"
#include "core/recipe/scale.h"
#include "kernels/api/launch.h"

#include <cmath>
#include <numbers>

namespace hololoupe {
namespace {

constexpr int mostFitRounds = 12;
constexpr int stepsPerRound = 3, closingSteps = 2;
/// The clutter after a round over that before it: above these, the round did little, or did harm.
constexpr double idleRound = 0.6, failedRound = 1.1;
/// A round that uncovers this many objects is not the last, unless the clutter has nearly stopped falling.
constexpr std::size_t fewNewcomers = 40;
constexpr double quietRound = 0.95;
constexpr double fadedStrength = 4;
/// Bounds the time and the memory of a hologram that is all objects.
constexpr std::size_t mostScatterers = 8192;

/// An ellipse cannot stand for such a body, and the fit leaves many false specks around it.
bool isLarge(const Scatterer& body) {
    constexpr double leastRadius = 6, leastContrast = 0.25;
    const double radius = body.shape.radius();
    return radius > leastRadius &&
           std::abs(body.amplitude) > leastContrast * std::numbers::pi * radius * radius;
}

bool hasLargeOne(const FoundObjects& found) {
    constexpr double leastArea = 600;
    return std::ranges::any_of(
        found.objects, [](const OutlinedObject& object) { return areaOf(object.outline) > leastArea; });
}

std::vector<Detection> detectionsOf(const FoundObjects& found, const Recipe& recipe, Size size) {
    // The median modulus of speckle is 1.18 standard deviations of each of its parts.
    constexpr double deviationsInMedian = 1.18;
    std::vector<Detection> detections;
    for (const OutlinedObject& object : found.objects) {
        const Point centre = centreOf(object.outline);
        if (!regionOf(recipe, size)
                 .contains(static_cast<int>(std::lround(centre.x)), static_cast<int>(std::lround(centre.y))))
            continue;
        detections.push_back(detectionAt(recipe, size, centre, object.z,
                                         std::sqrt(areaOf(object.outline) / std::numbers::pi)));
        detections.back().strength = deviationsInMedian * object.strength;
    }
    return detections;
}

/// The buffers for one CoarseGrid::Setting.
struct FitWorkspace {
    FitWorkspace(Device& device, const CoarseGrid::Setting& setting)
        : grid(device, setting), fit(device, grid), sweep(device, grid), trials(device, grid) {}

    CoarseGrid grid;
    HologramFit fit;
    MatchedSweep sweep;
    DiskTrials trials;
};

class FitLocator : public Locator {
public:
    explicit FitLocator(Engine& engine) : engine_(engine) {}

    std::vector<Detection> locate(const Recording& recording, const Recipe& recipe,
                                  const Progress& progress) override {
        if (!canRemoveTwin(recipe))
            throw Error("the clean method needs an in-line hologram and the angular spectrum: use the "
                        "threshold method for a field");
        const Size size = recording.frame->size();
        const Wave cleaned = engine_.cleanedWave(recording, recipe, progress.part(0, 0.05));
        const SphereMap map(recipe, size);
        const SquarePixels hologram = squarePixelsOf(engine_.device(), realPartOf(cleaned, map.recorded()),
                                                     recipe.optics.inPlaneWave(), squared_);
        const auto spaceExactAt = [&](double z) {
            return FittedSpace(recipe, size, hologram.optics, hologram.step, z);
        };
        const double firstEnd = map.bends() ? 0.5 : 1;
        Located located =
            locateIn(spaceExactAt(0), hologram.wave, recording, recipe, progress.part(0.05, firstEnd));
        if (located.steepAt)
            located = locateIn(spaceExactAt(*located.steepAt), hologram.wave, recording, recipe,
                               progress.part(firstEnd, 1));
        progress.report(1);
        return std::move(located.detections);
    }

private:
    struct Explanation {
        std::vector<Scatterer> parts;
        MatchedSweep::Peaks swept; ///< Of the last sweep.
    };

    struct Located {
        std::vector<Detection> detections;
        std::optional<double> steepAt; ///< The depth of the clearest object whose rays are steep.
    };

    Located locateIn(const FittedSpace& space, const Wave& hologram, const Recording& recording,
                     const Recipe& recipe, const Progress& progress) {
        const CoarseGrid::Setting setting = space.settingFor(hologram.size);
        if (!work_ || work_->grid.setting() != setting) {
            engine_.device().finish();
            work_.emplace(engine_.device(), setting);
        }
        const CoarseGrid& grid = work_->grid;
        work_->fit.start(hologram);
        const DepthRange range = space.range();
        std::shared_ptr<const FoundObjects> outlined;
        const auto outlinesDoBetter = [&] {
            outlined = engine_.objectsIn(recording, recipe, Searched::AllDepths, progress.silent());
            return hasLargeOne(*outlined);
        };
        const std::optional<Explanation> explanation = explain(*work_, range, outlinesDoBetter, progress);
        if (!explanation)
            return {detectionsOf(*outlined, recipe, recording.frame->size())};
        const std::vector<Scatterer>& parts = explanation->parts;
        const MatchedSweep::Peaks& swept = explanation->swept;

        std::vector<Scatterer> bodies =
            bodiesOf(parts, grid, [&](const Scatterer& part) { return space.smearOf(part, grid); });
        dropGhosts(bodies, recording.averagedFrames);

        const Size size = recording.frame->size();
        const Region crop = regionOf(recipe, size);
        Located located;
        for (const Scatterer& body : bodies) {
            const double z = std::clamp(body.z, range.from, range.to), strength = swept.strengthOf(body);
            const bool isObject = strength >= MatchedSweep::leastStrength && isMeasurable(body, grid) &&
                                  std::abs(body.z - z) <= grid.focalDepth(2 * grid.blurAt(z));
            if (isObject && !located.steepAt && space.isSteep(body, grid))
                located.steepAt = space.trueDepthOf(z);
            const Point pixel = space.pixelOf(body, grid);
            if (isObject && crop.contains(static_cast<int>(std::lround(pixel.x)),
                                          static_cast<int>(std::lround(pixel.y)))) {
                located.detections.push_back(
                    detectionAt(recipe, size, pixel, space.trueDepthOf(z), space.radiusOf(body, grid)));
                located.detections.back().strength = strength;
            }
        }
        return located;
    }

    /// A fill leaves an imaginary part, which no camera recorded.
    Wave realPartOf(const Wave& wave, Region region) {
        if (!wave.isComplex && region == Region::whole(wave.size))
            return wave;
        const math::ProjectArgs args{wave.size.width, region.x,       region.y,
                                     region.width,    wave.isComplex, math::ProjectReal};
        run<math::project>(engine_.device(), region.size(), args, *wave.values,
                           realPart_.reserve(engine_.device(), region.size().area()));
        return {&realPart_, region.size(), false, newStamp()};
    }

    /// It asks `givesUp` once it has met a large body, and returns nothing if that agrees.
    static std::optional<Explanation> explain(FitWorkspace& work, DepthRange range,
                                              const std::function<bool()>& givesUp,
                                              const Progress& progress) {
        const auto share = [&](double from, double to) {
            return progress.part(from / (mostFitRounds + 0.5), to / (mostFitRounds + 0.5));
        };
        Explanation best;
        std::vector<Scatterer> parts;
        for (int round = 0; round < mostFitRounds; ++round) {
            const Buffer<math::Complex>& misfit = work.fit.misfitOf(parts);
            MatchedSweep::Peaks swept = work.sweep.search(misfit, range, share(round, round + 0.5));
            const double clutter = round == 0 ? 0 : swept.noise.front() / best.swept.noise.front();
            if (clutter > failedRound)
                return best;
            best = {parts, std::move(swept)};

            std::vector<Scatterer> newcomers = newcomersAmong(best.swept.peaks, parts, work.grid);
            newcomers.resize(std::min(newcomers.size(), mostScatterers - parts.size()));
            if (newcomers.empty())
                break;
            // No peak was too low for this round, and the one before uncovered little. In a crowd each round
            // lowers the clutter only a little, and yet uncovers many.
            const bool isLast =
                clutter > idleRound && (clutter > quietRound || newcomers.size() < fewNewcomers) &&
                batchShare * best.swept.strengthOf(newcomers.front()) < MatchedSweep::leastStrength;
            work.trials.sharpen(newcomers, misfit);
            parts.insert(parts.end(), newcomers.begin(), newcomers.end());
            work.fit.improve(parts, stepsPerRound, share(round + 0.5, round + 1));
            std::erase_if(parts, [&](const Scatterer& part) {
                return best.swept.strengthOf(part) < fadedStrength || !isMeasurable(part, work.grid);
            });
            if (round == 0 && std::ranges::any_of(parts, isLarge) && givesUp())
                return std::nullopt;
            if (isLast)
                break;
        }
        work.fit.improve(parts, closingSteps, share(mostFitRounds, mostFitRounds + 0.5));
        return Explanation{std::move(parts), std::move(best.swept)};
    }

    Engine& engine_;
    Buffer<float> realPart_, squared_;
    std::optional<FitWorkspace> work_;
};

} // namespace

std::unique_ptr<Locator> createFitLocator(Engine& engine) {
    return std::make_unique<FitLocator>(engine);
}

} // namespace hololoupe
