// Finds the clearest objects, takes them out, and looks again in what is left until only noise remains.
#include "core/analysis/particles/disk_trials.h"
#include "core/analysis/particles/ghosts.h"
#include "core/analysis/particles/hologram_fit.h"
#include "core/analysis/particles/locator.h"
#include "core/analysis/particles/matched_sweep.h"
#include "core/engine/square_pixels.h"
#include "core/model/depths.h"
#include "core/model/scale.h"
#include "kernels/api/launch.h"

#include <cmath>

namespace hololoupe {
namespace {

constexpr int mostCleanRounds = 7;
constexpr int stepsPerRound = 3, closingSteps = 2;
/// The clutter after a round over that before it: above these, the round did little, or did harm.
constexpr double idleRound = 0.6, failedRound = 1.1;
constexpr double fadedStrength = 4;
/// Bounds the time and the memory of a hologram that is all objects.
constexpr std::size_t mostScatterers = 8192;

/// The buffers for one CoarseGrid::Setting.
struct CleanWorkspace {
    CleanWorkspace(Device& device, const CoarseGrid::Setting& setting)
        : grid(device, setting), fit(device, grid), sweep(device, grid), trials(device, grid) {}

    CoarseGrid grid;
    HologramFit fit;
    MatchedSweep sweep;
    DiskTrials trials;
};

class CleanLocator : public Locator {
public:
    explicit CleanLocator(Engine& engine) : engine_(engine) {}

    std::vector<Detection> locate(const Recording& recording, const Recipe& recipe,
                                  const Progress& progress) override {
        if (!canRemoveTwin(recipe))
            throw Error("the clean method needs an in-line hologram and the angular spectrum: use the "
                        "threshold method for a field");
        const Wave hologram = realPartOf(engine_.cleanedWave(recording, recipe, progress.part(0, 0.05)));
        const Region crop = regionOf(recipe, hologram.size);

        // An object and its twin make the same hologram, so only the longer side of the range is searched.
        const Optics& optics = recipe.optics;
        const DepthRange searched = depthRangeOf(recipe, hologram.size);
        const double from = optics.planeWaveDepth(searched.from), to = optics.planeWaveDepth(searched.to);
        const double side = to >= -from ? 1 : -1, wavelength = recipe.optics.mediumWavelength();
        const double nearest = std::max({from, -to, 0.0}), farthest = std::max(to, -from);
        const SquarePixels squared =
            squarePixelsOf(engine_.device(), hologram, optics.inPlaneWave(), squared_);
        const CoarseGrid::Setting setting{squared.wave.size, squared.optics, recipe.band, farthest};
        if (!work_ || work_->grid.setting() != setting) {
            engine_.device().finish();
            work_.emplace(engine_.device(), setting);
        }
        const CoarseGrid& grid = work_->grid;
        work_->fit.start(squared.wave);
        const DepthRange range{nearest / wavelength, farthest / wavelength};
        const auto [parts, findings] = explain(*work_, range, progress.part(0.05, 1));

        std::vector<Scatterer> bodies = bodiesOf(parts, grid);
        dropGhosts(bodies, recording.averagedFrames);
        std::vector<Detection> detections;
        for (const Scatterer& body : bodies) {
            const double z = std::clamp(body.z, range.from, range.to), strength = findings.strengthOf(body);
            const Point pixel{body.x * grid.factor() * squared.step.x,
                              body.y * grid.factor() * squared.step.y};
            if (strength >= MatchedSweep::leastStrength && isMeasurable(body, grid) &&
                std::abs(body.z - z) <= grid.focalDepth(2 * grid.blurAt(z)) &&
                crop.contains(static_cast<int>(std::lround(pixel.x)),
                              static_cast<int>(std::lround(pixel.y)))) {
                detections.push_back(detectionAt(
                    recipe, hologram.size, pixel, optics.trueDepth(side * z * wavelength),
                    body.shape.radius() * grid.factor() * std::sqrt(squared.step.x * squared.step.y)));
                detections.back().strength = strength;
            }
        }
        progress.report(1);
        return detections;
    }

private:
    struct Explanation {
        std::vector<Scatterer> parts;
        MatchedSweep::Findings findings; ///< Of the last sweep.
    };

    /// A fill leaves an imaginary part, which no camera recorded.
    Wave realPartOf(const Wave& wave) {
        if (!wave.isComplex)
            return wave;
        const int width = wave.size.width;
        run<math::project>(
            engine_.device(), wave.size,
            math::ProjectArgs{
                .stride = width, .width = width, .isComplex = 1, .projection = math::ProjectReal},
            *wave.values, realPart_.reserve(engine_.device(), wave.size.area()));
        return {&realPart_, wave.size, false, wave.stamp};
    }

    static Explanation explain(CleanWorkspace& work, DepthRange range, const Progress& progress) {
        const auto share = [&](double from, double to) {
            return progress.part(from / (mostCleanRounds + 0.5), to / (mostCleanRounds + 0.5));
        };
        Explanation best;
        std::vector<Scatterer> parts;
        for (int round = 0; round < mostCleanRounds; ++round) {
            const Buffer<math::Complex>& misfit = work.fit.misfitOf(parts);
            MatchedSweep::Findings findings = work.sweep.search(misfit, range, share(round, round + 0.5));
            const double clutter = round == 0 ? 0 : findings.noise.front() / best.findings.noise.front();
            if (clutter > failedRound)
                return best;
            best = {parts, std::move(findings)};

            std::vector<Scatterer> newcomers = newcomersAmong(best.findings.peaks, parts, work.grid);
            newcomers.resize(std::min(newcomers.size(), mostScatterers - parts.size()));
            if (newcomers.empty())
                break;
            // No peak was too low for this round, and the one before uncovered little.
            const bool isLast =
                clutter > idleRound &&
                batchShare * best.findings.strengthOf(newcomers.front()) < MatchedSweep::leastStrength;
            work.trials.sharpen(newcomers, misfit);
            parts.insert(parts.end(), newcomers.begin(), newcomers.end());
            work.fit.improve(parts, stepsPerRound, share(round + 0.5, round + 1));
            std::erase_if(parts, [&](const Scatterer& part) {
                return best.findings.strengthOf(part) < fadedStrength || !isMeasurable(part, work.grid);
            });
            if (isLast)
                break;
        }
        work.fit.improve(parts, closingSteps, share(mostCleanRounds, mostCleanRounds + 0.5));
        return {std::move(parts), std::move(best.findings)};
    }

    Engine& engine_;
    Buffer<float> realPart_, squared_;
    std::optional<CleanWorkspace> work_;
};

} // namespace

std::unique_ptr<Locator> createCleanLocator(Engine& engine) {
    return std::make_unique<CleanLocator>(engine);
}

} // namespace hololoupe
