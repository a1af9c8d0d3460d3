#include "core/engine/fringes/step_tilts.h"

#include "core/engine/fringes/demodulator.h"
#include "core/engine/hologram_stage.h"
#include "core/engine/least_squares.h"
#include "core/engine/phase/flattener.h"
#include "kernels/api/launch.h"

#include <numbers>
#include <numeric>

namespace hololoupe {
namespace {

/// In radians. A smaller tilt leaves a ripple of under 0.01 rad in the phase.
constexpr double leastTilt = 0.03;

double largestTiltOf(const PhaseSteps& steps) {
    double largest = 0;
    for (const StepTilt& tilt : steps.tilts)
        largest = std::max(largest, std::abs(tilt.across) + std::abs(tilt.down));
    return largest;
}

PhaseSteps inUsualForm(PhaseSteps steps) {
    const double meanGain = std::accumulate(steps.gains.begin(), steps.gains.end(), 0.0) /
                            static_cast<double>(steps.gains.size());
    for (double& gain : steps.gains)
        gain /= meanGain;
    makeRisingFromZero(steps);
    return steps;
}

math::Complex stepPhasorAt(const ShiftedSamples::Pixel& pixel, const PhaseSteps& steps, std::size_t frame) {
    return math::stepPhasor(tiltedStepOf(steps, frame), static_cast<float>(pixel.u),
                            static_cast<float>(pixel.v));
}

math::ShiftedSums sumsAt(const ShiftedSamples::Pixel& pixel, const PhaseSteps& steps) {
    math::ShiftedSums sums{static_cast<float>(pixel.values.size())};
    for (std::size_t frame = 0; frame < pixel.values.size(); ++frame) {
        const math::Complex step = stepPhasorAt(pixel, steps, frame);
        const auto value = static_cast<float>(pixel.values[frame] / steps.gains[frame]);
        sums.light += value;
        sums.turned = math::plus(sums.turned, math::scaled(step, value));
        sums.steps = math::plus(sums.steps, step);
        sums.doubledSteps = math::plus(sums.doubledSteps, math::times(step, step));
    }
    return sums;
}

/// Fits each pixel's phase for the steps, then each frame's step, tilt and gain for the phases, in turn. Like
/// the fit without tilts, it takes the level and the contrast to follow the lighting.
class TiltFit {
public:
    TiltFit(const ShiftedSamples& samples, const PhaseSteps& even)
        : steps{.steps = even.steps, .gains = even.gains, .tilts = std::vector<StepTilt>(even.steps.size())},
          samples_(samples) {
        std::vector<double> means;
        for (const auto& pixel : samples.pixels)
            means.push_back(std::accumulate(pixel.values.begin(), pixel.values.end(), 0.0) / samples.frames);
        envelope_ = envelopeOf(samples, means);
    }

    /// Returns the largest change, in radians.
    double improve() {
        const std::vector<math::Complex> phases = fitPixels();
        std::vector<std::array<double, 3>> changes;
        misfit = 0;
        for (int frame = 0; frame < samples_.frames; ++frame) {
            std::vector<std::array<double, 5>> terms;
            LeastSquares fit(5);
            for (std::size_t index = 0; index < phases.size(); ++index) {
                const ShiftedSamples::Pixel& pixel = samples_.pixels[index];
                const math::Complex fringe =
                    math::times(phases[index], math::conjugate(stepPhasorAt(pixel, steps, frame)));
                const double light = envelope_[index], slope = light * fringe.im;
                terms.push_back({light, light * fringe.re, slope, slope * pixel.u, slope * pixel.v});
                fit.add(terms.back(), pixel.values[frame]);
            }
            const auto found = fit.solve();
            if (!found || !((*found)[0] > 0 && (*found)[1] > 0)) {
                misfit = std::numeric_limits<double>::infinity();
                return 0;
            }
            const std::vector<double>& factors = *found;
            for (std::size_t index = 0; index < terms.size(); ++index)
                misfit += std::pow(samples_.pixels[index].values[frame] - factors[0] * terms[index][0] -
                                       factors[1] * terms[index][1],
                                   2);
            steps.gains[frame] = factors[0];
            changes.push_back({factors[2] / factors[1], factors[3] / factors[1], factors[4] / factors[1]});
        }
        double largest = 0;
        for (int frame = 1; frame < samples_.frames; ++frame) {
            const std::array targets{&steps.steps[frame], &steps.tilts[frame].across,
                                     &steps.tilts[frame].down};
            for (std::size_t part = 0; part < targets.size(); ++part) {
                *targets[part] += changes[frame][part] - changes[0][part];
                largest = std::max(largest, std::abs(changes[frame][part] - changes[0][part]));
            }
        }
        return largest;
    }

    PhaseSteps steps;
    double misfit = 0; ///< Of the steps as they were before the last round.

private:
    /// Returns each pixel's phase factor, and moves the envelope to their levels.
    std::vector<math::Complex> fitPixels() {
        std::vector<math::Complex> phases;
        std::vector<double> levels;
        for (std::size_t index = 0; index < envelope_.size(); ++index) {
            const math::ShiftedSums sums = sumsAt(samples_.pixels[index], steps);
            const math::Complex wave =
                math::fitShiftedWave(sums, static_cast<float>(envelope_[index]), HL_LEAST_LEVEL_INFORMATION);
            phases.push_back(math::phaseFactor(wave));
            levels.push_back((sums.light - math::times(wave, math::conjugate(sums.steps)).re) / sums.frames);
        }
        envelope_ = envelopeOf(samples_, levels);
        return phases;
    }

    const ShiftedSamples& samples_;
    std::vector<double> envelope_;
};

} // namespace

math::TiltedStep tiltedStepOf(const PhaseSteps& steps, std::size_t frame) {
    const auto turnsOf = [](double radians) { return static_cast<float>(radians / (2 * std::numbers::pi)); };
    return {turnsOf(steps.steps[frame]), turnsOf(steps.tilts[frame].across),
            turnsOf(steps.tilts[frame].down)};
}

std::optional<PhaseSteps> tiltedStepsOfFringes(Device& device, const Recording& recording,
                                               FrequencyDisk sideband) {
    constexpr double largestMisfit = 0.15;
    HologramStage firstStage(device), stage(device);
    Demodulator demodulator(device);
    Buffer<math::Tally> sums;
    const Wave first = firstStage.update({.frame = recording.shifted.front(), .dark = recording.dark},
                                         HologramStage::Scaling::Counts);
    PhaseSteps steps;
    for (const auto& frame : recording.shifted) {
        const Wave fringes =
            stage.update({.frame = frame, .dark = recording.dark}, HologramStage::Scaling::Counts);
        reduce<math::tallyLighting>(device, fringes.size, {sums.reserve(device, 1)},
                                    math::LightingArgs{.stride = fringes.size.width}, *fringes.values);
        steps.gains.push_back(sums.download(device, 1).front().first);
        const BackgroundFit fit = Flattener(device).fit(demodulator.update(fringes, first, {sideband}), 1);
        if (!(fit.misfit < largestMisfit && steps.gains.back() > 0))
            return std::nullopt;
        const double middle = fit.surface.at(0, 0);
        steps.steps.push_back(middle);
        steps.tilts.push_back({fit.surface.at(1, 0) - middle, fit.surface.at(0, 1) - middle});
    }
    if (largestTiltOf(steps) < leastTilt)
        return std::nullopt;
    return inUsualForm(std::move(steps));
}

std::optional<PhaseSteps> tiltedStepsOfSamples(const ShiftedSamples& samples, const PhaseSteps& even) {
    constexpr int trialRounds = 10, mostRounds = 300;
    TiltFit fit(samples, even);
    fit.improve();
    const double evenMisfit = fit.misfit;
    for (int round = 1; round < mostRounds; ++round)
        if (fit.improve() < 1e-4 || (round == trialRounds && largestTiltOf(fit.steps) < leastTilt / 2))
            break;
    // With little variety of phase, a tilt can also stand in for what the model of the lighting lacks.
    if (largestTiltOf(fit.steps) < leastTilt || !(fit.misfit < (even.isUncertain ? 0.1 : 0.7) * evenMisfit))
        return std::nullopt;
    fit.steps.isUncertain = even.isUncertain;
    return inUsualForm(std::move(fit.steps));
}

double shareWithAlikeSteps(const ShiftedSamples& samples, const PhaseSteps& steps) {
    const auto count = std::ranges::count_if(samples.pixels, [&](const ShiftedSamples::Pixel& pixel) {
        return math::levelInformation(sumsAt(pixel, steps)) < 0.1f * HL_LEAST_LEVEL_INFORMATION;
    });
    return static_cast<double>(count) / std::max(static_cast<double>(samples.pixels.size()), 1.0);
}

} // namespace hololoupe
