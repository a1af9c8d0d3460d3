#include "core/engine/fringes/phase_steps.h"

#include "core/base/error.h"
#include "core/engine/least_squares.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hololoupe {
namespace {

using Fringe = std::array<double, 3>; ///< The level, and the two parts of the wave.

constexpr double wholeTurn = 2 * std::numbers::pi;

Fringe termsAt(double step) {
    return {1, std::cos(step), std::sin(step)};
}

double dot(const Fringe& a, const Fringe& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

/// Fits a pixel's values, for known steps and gains.
class FringeFit {
public:
    FringeFit(const std::vector<double>& steps, const std::vector<double>& gains) {
        for (std::size_t frame = 0; frame < steps.size(); ++frame) {
            LeastSquares fit(3);
            for (std::size_t other = 0; other < steps.size(); ++other)
                fit.add(termsAt(steps[other]), other == frame ? 1 / gains[frame] : 0);
            const auto share = fit.solve();
            if (!share)
                throw Error("the frames need at least three different phase steps");
            shares_.push_back({(*share)[0], (*share)[1], (*share)[2]});
        }
    }

    const Fringe& shareOf(std::size_t frame) const { return shares_[frame]; }

    Fringe operator()(const std::vector<double>& values) const {
        Fringe sum{};
        for (std::size_t frame = 0; frame < values.size(); ++frame)
            for (std::size_t part = 0; part < sum.size(); ++part)
                sum[part] += shares_[frame][part] * values[frame];
        return sum;
    }

private:
    std::vector<Fringe> shares_;
};

void scaleToMeanOfOne(std::vector<double>& gains) {
    const double mean = std::accumulate(gains.begin(), gains.end(), 0.0) / static_cast<double>(gains.size());
    for (double& gain : gains)
        gain /= mean;
}

/// More than three frames with known steps tell their gains exactly: those that leave no misfit.
std::vector<double> consistentGains(const ShiftedSamples& samples, const std::vector<double>& steps) {
    const int frames = samples.frames;
    const FringeFit fit(steps, std::vector(frames, 1.0));
    LeastSquares inverses(frames);
    std::vector<double> terms(frames);
    double energy = 0;
    for (int frame = 0; frame < frames; ++frame) {
        std::vector<double> misfit(frames);
        for (int other = 0; other < frames; ++other)
            misfit[other] = (other == frame) - dot(termsAt(steps[frame]), fit.shareOf(other));
        for (const auto& pixel : samples.pixels) {
            std::ranges::transform(misfit, pixel.values, terms.begin(), std::multiplies());
            inverses.add(terms, 0);
            energy += pixel.values[frame] * pixel.values[frame];
        }
    }
    inverses.add(std::vector(frames, 1.0), frames, energy);
    // Where the phase is the same everywhere, nothing else tells them.
    for (int frame = 0; frame < frames; ++frame) {
        std::ranges::fill(terms, 0);
        terms[frame] = 1;
        inverses.add(terms, 1, 1e-6 * energy / frames);
    }
    std::vector<double> gains = inverses.solve().value_or(std::vector(frames, 1.0));
    for (double& gain : gains)
        gain = 1 / gain;
    return gains;
}

/// Fits each pixel's phase for the steps, then each frame's step and gain for the phases, in turn (after Wang
/// and Han, 2004). It takes the level and the contrast to follow the lighting, and not the phase.
class AlternatingFit {
public:
    struct Freedom {
        bool steps, gains;
    };

    AlternatingFit(const ShiftedSamples& samples, std::vector<double> start, Freedom freedom)
        : steps(std::move(start)), gains(samples.frames, 1.0), samples_(samples) {
        constexpr int mostRounds = 300;
        for (int round = 0; round < mostRounds; ++round)
            if (improve(freedom) < 1e-5)
                break;
    }

    std::vector<double> steps, gains;
    double misfit = 0;
    double phaseBias = 1; ///< 0 where all phases are equally common, and 1 where there is only one.

private:
    /// Returns the largest change.
    double improve(Freedom freedom) {
        const FringeFit fit(steps, gains);
        std::vector<Fringe> terms;
        std::vector<double> levels;
        for (const auto& pixel : samples_.pixels)
            levels.push_back(terms.emplace_back(fit(pixel.values))[0]);
        const std::vector<double> envelope = envelopeOf(samples_, levels);
        std::complex<double> meanPhase;
        for (std::size_t index = 0; index < terms.size(); ++index) {
            const std::complex<double> wave(terms[index][1], terms[index][2]),
                phase = wave / (std::abs(wave) + 1e-300);
            terms[index] = {envelope[index], envelope[index] * phase.real(), envelope[index] * phase.imag()};
            meanPhase += phase / static_cast<double>(terms.size());
        }
        phaseBias = std::abs(meanPhase);

        const std::vector<double> stepsBefore = steps, gainsBefore = gains;
        misfit = 0;
        for (int frame = 0; frame < samples_.frames; ++frame) {
            LeastSquares frameFit(3);
            for (std::size_t index = 0; index < terms.size(); ++index)
                frameFit.add(terms[index], samples_.pixels[index].values[frame]);
            const auto found = frameFit.solve();
            if (!found || !((*found)[0] > 0))
                return 0;
            const Fringe response{(*found)[0], (*found)[1], (*found)[2]};
            if (freedom.gains)
                gains[frame] = response[0];
            if (freedom.steps)
                steps[frame] = std::atan2(response[2], response[1]);
            for (std::size_t index = 0; index < terms.size(); ++index)
                misfit += std::pow(samples_.pixels[index].values[frame] - dot(response, terms[index]), 2);
        }
        scaleToMeanOfOne(gains);
        double change = 0;
        for (int frame = 0; frame < samples_.frames; ++frame)
            change =
                std::max({change, std::abs(gains[frame] - gainsBefore[frame]),
                          std::abs(std::remainder(
                              steps[frame] - steps[0] - stepsBefore[frame] + stepsBefore[0], wholeTurn))});
        return change;
    }

    const ShiftedSamples& samples_;
};

AlternatingFit bestFit(const ShiftedSamples& samples, bool withGains) {
    const auto fitFrom = [&](double step) {
        std::vector<double> start(samples.frames);
        for (int frame = 0; frame < samples.frames; ++frame)
            start[frame] = frame * step;
        return AlternatingFit(samples, start, {.steps = true, .gains = withGains});
    };
    const AlternatingFit even = fitFrom(wholeTurn / samples.frames),
                         other = fitFrom(wholeTurn / (samples.frames == 4 ? 6 : 4));
    return other.misfit < 0.8 * even.misfit ? other : even;
}

/// With little variety of phase, a change of brightness and a change of step look alike. A drift is then
/// believed only if it is small, and explains most of what a steady light leaves.
PhaseSteps estimateSteps(const ShiftedSamples& samples) {
    constexpr double variedBias = 0.5, largestDrift = 0.25;
    const AlternatingFit steady = bestFit(samples, false), drifting = bestFit(samples, true);
    const bool isSmall =
        std::ranges::all_of(drifting.gains, [](double gain) { return std::abs(gain - 1) < largestDrift; });
    const AlternatingFit& fit =
        drifting.phaseBias < variedBias || (isSmall && drifting.misfit < 0.5 * steady.misfit) ? drifting
                                                                                              : steady;
    if (fit.phaseBias > 0.999)
        throw Error("the phase steps cannot be estimated, since the phase is the same everywhere: give them");
    PhaseSteps result{.steps = fit.steps, .gains = fit.gains, .isUncertain = fit.phaseBias > variedBias};
    makeRisingFromZero(result);
    return result;
}

std::vector<double> gainsFor(const ShiftedSamples& samples, const std::vector<double>& steps) {
    if (samples.frames > 3)
        return consistentGains(samples, steps);
    // Three frames fit any gains. Only many fringes, which average out, tell them.
    const AlternatingFit fit(samples, steps, {.steps = false, .gains = true});
    return fit.phaseBias < 0.3 ? fit.gains : std::vector(3, 1.0);
}

} // namespace

std::vector<double> envelopeOf(const ShiftedSamples& samples, const std::vector<double>& levels) {
    const auto termsOf = [](const ShiftedSamples::Pixel& at) {
        return std::array{1.0, at.u, at.v, at.u * at.u, at.u * at.v, at.v * at.v};
    };
    LeastSquares fit(6);
    for (std::size_t index = 0; index < levels.size(); ++index)
        fit.add(termsOf(samples.pixels[index]), levels[index]);
    const std::vector<double> shape = fit.solve().value_or(std::vector{1.0, 0.0, 0.0, 0.0, 0.0, 0.0});
    std::vector<double> envelope;
    for (const auto& pixel : samples.pixels)
        envelope.push_back(std::inner_product(shape.begin(), shape.end(), termsOf(pixel).begin(), 0.0));
    return envelope;
}

void makeRisingFromZero(PhaseSteps& steps) {
    std::vector<double> running{0};
    for (std::size_t frame = 1; frame < steps.steps.size(); ++frame)
        running.push_back(running.back() +
                          std::remainder(steps.steps[frame] - steps.steps[frame - 1], wholeTurn));
    if (running.back() < 0) {
        std::ranges::transform(running, running.begin(), [](double step) { return 0 - step; });
        for (StepTilt& tilt : steps.tilts)
            tilt = {-tilt.across, -tilt.down};
    }
    steps.steps = running;
}

PhaseSteps solvePhaseSteps(const ShiftedSamples& samples, const std::vector<double>& given) {
    PhaseSteps result = given.empty() ? estimateSteps(samples) : PhaseSteps{given, gainsFor(samples, given)};
    if (!std::ranges::all_of(result.gains, [](double gain) { return gain > 0 && std::isfinite(gain); }))
        throw Error("the frames do not fit these phase steps");
    scaleToMeanOfOne(result.gains);
    const FringeFit fit(result.steps, result.gains);
    double power = 0, light = 0;
    for (const auto& pixel : samples.pixels) {
        const Fringe fringe = fit(pixel.values);
        power += (fringe[1] * fringe[1] + fringe[2] * fringe[2]) / static_cast<double>(samples.pixels.size());
        light += fringe[0] * fringe[0] / static_cast<double>(samples.pixels.size());
    }
    if (power <= 1e-4 * light)
        throw Error("the frames differ by less than 1%, so their phase does not step");
    for (int frame = 0; frame < samples.frames; ++frame)
        result.weights.push_back(std::complex(fit.shareOf(frame)[1], fit.shareOf(frame)[2]) /
                                 std::sqrt(power));
    return result;
}

} // namespace hololoupe
