#include "core/engine/fringes/phase_shifter.h"

#include "core/base/error.h"
#include "core/engine/fringes/carriers.h"
#include "core/engine/fringes/demodulator.h"
#include "core/engine/fringes/find_sideband.h"
#include "core/engine/fringes/frequencies.h"
#include "core/engine/fringes/step_tilts.h"
#include "core/engine/hologram_stage.h"
#include "core/engine/phase/flattener.h"
#include "core/engine/spectrum.h"
#include "kernels/api/launch.h"

#include <numbers>
#include <random>

namespace hololoupe {
namespace {

/// Tilted steps that coincide in less than this share of the frame do no harm.
constexpr double leastAlikeShare = 0.01;

/// The samples lie at random places, since a regular grid could meet regular fringes always at the same
/// phase.
ShiftedSamples samplesOfSet(const Recording& recording) {
    constexpr int count = 4096;
    const auto lightAt = [](const Image& image, int index) {
        return math::loadSample(image.bytes().data(), sampleTypeOf(image), index);
    };
    const auto [width, height] = recording.frame->size();
    ShiftedSamples samples{.frames = static_cast<int>(recording.shifted.size())};
    std::minstd_rand random;
    for (int drawn = 0; drawn < count; ++drawn) {
        const int x = static_cast<int>(random() % width), y = static_cast<int>(random() % height),
                  index = y * width + x;
        ShiftedSamples::Pixel pixel{2.0 * x / width - 1, 2.0 * y / height - 1};
        for (const auto& frame : recording.shifted)
            pixel.values.push_back(lightAt(*frame, index) -
                                   (recording.dark ? lightAt(*recording.dark, index) : 0));
        if (std::ranges::all_of(pixel.values,
                                [](double value) { return math::isUsable(static_cast<float>(value)); }))
            samples.pixels.push_back(std::move(pixel));
    }
    return samples;
}

} // namespace

Wave PhaseShifter::update(const Recording& recording, const std::vector<double>& steps, int unlitSites) {
    const std::size_t frames = recording.shifted.size();
    if (frames < 3 || (!steps.empty() && steps.size() != frames))
        throw Error("phase shifting needs three frames or more, with one step for each, and has {}", frames);
    const Stamp stamp = kept_.update({recording.shifted, recording.dark, steps, unlitSites}, [&] {
        requireSameSize(*recording.frame, recording.dark, "dark frame");
        for (const Frame& frame : recording.shifted)
            requireSameSize(*recording.frame, frame, "shifted frame");
        std::vector<double> radians = steps;
        for (double& step : radians)
            step *= std::numbers::pi / 180;
        const ShiftedSamples samples = samplesOfSet(recording);
        std::optional<Frequency> carrier;
        if (steps.empty())
            carrier = estimateSteps(recording, samples);
        else
            steps_ = solvePhaseSteps(samples, radians);
        const double alikeShare = steps_.tilts.empty() ? 0 : shareWithAlikeSteps(samples, steps_);
        noteDoubts(alikeShare);
        const Size size = recording.frame->size();
        if (recording.dark)
            dark_.upload(device_, recording.dark->toFloats().data(), size.area());
        sum_.setToZero(device_, 2 * size.area());
        if (steps_.tilts.empty())
            combineEven(recording);
        else
            combineTilted(recording, carrier, alikeShare > leastAlikeShare);
        if (unlitSites != 0) {
            fillUnlitSites(device_, unlitSites, size, true, wave_);
            standardise(size);
        }
        removeCarrier(size);
        if (removedCarrier_ && alikeShare > leastAlikeShare)
            keepSideband(size, 0.5 * distanceBetween(*removedCarrier_, {}));
    });
    return {&wave_, recording.frame->size(), true, stamp};
}

std::optional<Frequency> PhaseShifter::estimateSteps(const Recording& recording,
                                                     const ShiftedSamples& samples) {
    HologramStage stage(device_);
    const std::optional<FoundSideband> found =
        findSidebandOf(device_, stage.update({.frame = recording.shifted.front(), .dark = recording.dark},
                                             HologramStage::Scaling::ToMeanOfOne));
    if (found && found->isClear) {
        if (std::optional<PhaseSteps> tilted = tiltedStepsOfFringes(device_, recording, found->disk)) {
            steps_ = std::move(*tilted);
            return found->disk.centre;
        }
    }
    const PhaseSteps even = solvePhaseSteps(samples, {});
    steps_ = tiltedStepsOfSamples(samples, even).value_or(even);
    return std::nullopt;
}

void PhaseShifter::noteDoubts(double alikeShare) {
    warnings_.clear();
    if (steps_.isUncertain)
        warnings_.push_back(
            {"uncertain-steps",
             "The phase varies little across the image, so the estimated steps may be far off. "
             "Give the steps, or record with a few tilt fringes."});
    if (alikeShare > leastAlikeShare)
        warnings_.push_back(
            {"alike-steps",
             fmt::format(
                 "The phase steps tilt across the frame, and fewer than three of them differ in {:.0f}% "
                 "of it. Fine detail is less exact there. Record more frames in each set.",
                 100 * alikeShare)});
}

math::FrameArgs PhaseShifter::upload(const Recording& recording, std::size_t frame) {
    const Image& image = *recording.shifted[frame];
    uploadSamples(device_, image, *samples_.reserve(device_, image.byteCount()));
    return {image.size().width, sampleTypeOf(image), recording.dark != nullptr};
}

void PhaseShifter::combineEven(const Recording& recording) {
    const Size size = recording.frame->size();
    for (std::size_t frame = 0; frame < recording.shifted.size(); ++frame) {
        const std::complex<float> weight(steps_.weights[frame]);
        const math::ShiftedFrameArgs args{upload(recording, frame), weight.real(), weight.imag()};
        run<math::addShiftedFrame>(device_, size, args, samples_, dark_, recast<math::Complex>(sum_));
    }
    repair(size);
}

void PhaseShifter::combineTilted(const Recording& recording, std::optional<Frequency> carrier,
                                 bool hasAlikeSteps) {
    const Size size = recording.frame->size();
    Buffer<float> light;
    light.setToZero(device_, size.area());
    std::vector<math::TiltedStep> steps;
    for (std::size_t frame = 0; frame < recording.shifted.size(); ++frame) {
        steps.push_back(tiltedStepOf(steps_, frame));
        const math::TiltedFrameArgs args{upload(recording, frame), size.height,
                                         static_cast<float>(1 / steps_.gains[frame]), steps.back()};
        run<math::addTiltedFrame>(device_, size, args, samples_, dark_, light, recast<math::Complex>(sum_));
    }
    // The level around a pixel is what remains of the light once the fringes are blurred away.
    const double reach =
        carrier ? 0.5 * distanceBetween(*carrier, {}) : 1.0 / std::max(size.width, size.height);
    Demodulator lowPass(device_);
    const Wave blurred = lowPass.unscaled({&light, size, false, newStamp()}, {{{}, reach}});
    Buffer<math::TiltedStep> stepsOnDevice;
    stepsOnDevice.upload(device_, steps.data(), steps.size());
    Buffer<math::Tally> sums;
    reduce<math::tallyLighting>(device_, size, {sums.reserve(device_, 1)},
                                math::LightingArgs{.stride = size.width}, light);
    // A wave that is filtered afterwards loses nothing by taking the blurred level everywhere, and gains
    // much where the frames' own intensities differ.
    const float wantedInformation = carrier && hasAlikeSteps ? 1e3f : HL_LEAST_LEVEL_INFORMATION;
    run<math::solveTiltedSet>(
        device_, size,
        math::TiltedSetArgs{size.width, size.height, static_cast<int>(steps.size()), wantedInformation},
        stepsOnDevice, light, sums, recast<math::Complex>(*blurred.values), recast<math::Complex>(sum_));
    repair(size);
    standardise(size);
}

void PhaseShifter::repair(Size size) {
    reduce<math::takeField>(device_, size, {repaired_.reserve(device_, 1)},
                            math::FrameArgs{size.width, math::SamplesComplex}, sum_,
                            wave_.reserve(device_, 2 * size.area()));
}

void PhaseShifter::standardise(Size size) {
    Buffer<math::Tally> sums;
    reduce<math::tallyLighting>(device_, size, {sums.reserve(device_, 1)},
                                math::LightingArgs{.stride = size.width, .isComplex = 1}, wave_);
    run<math::standardiseWave>(device_, size, math::WaveArgs{size.width, size.height}, sums,
                               recast<math::Complex>(wave_));
    device_.finish(); // The queued work uses this function's buffers, and may use its caller's.
}

/// A reference that is tilted as for an off-axis hologram would hide the object under a steep ramp.
void PhaseShifter::removeCarrier(Size size) {
    constexpr int leastSide = 16;
    constexpr double largestMisfit = 0.5;
    removedCarrier_.reset();
    if (std::min(size.width, size.height) < leastSide)
        return;
    Flattener flattener(device_);
    BackgroundFit fit = flattener.fit({&wave_, size, true}, 2);
    std::erase_if(fit.surface.terms, [](const Surface::Term& term) { return term.powerU + term.powerV > 1; });
    const Frequency carrier = frequencyAtMiddle(fit.surface, size);
    if (fit.misfit < largestMisfit && distanceBetween(carrier, {}) >= lowestCarrier) {
        flattener.subtract(fit.surface, size, wave_);
        removedCarrier_ = carrier;
    }
}

/// Where steps coincide, some of the frames' own intensity stays in the wave. It lies around the carrier's
/// frequency, so a filter takes it out as from an off-axis hologram.
void PhaseShifter::keepSideband(Size size, double radius) {
    const Grid grid = Grid::padded(size, {}, 0);
    Spectrum spectrum(device_);
    spectrum.update({&wave_, size, true, newStamp()}, Region::whole(size), grid);
    Buffer<math::Complex> kept;
    kept.copyFrom(device_, spectrum.values(), grid.size.area());
    run<math::keepDisk>(device_, storedSize(device_, grid.size),
                        diskArgsFor(device_, grid.size, {{}, radius}, softSidebandEdge), kept);
    device_.refocus(*kept, identityTransfer(grid), Region::whole(size), math::ProjectField, *wave_);
    device_.finish(); // The queued work uses this function's buffers.
}

} // namespace hololoupe
