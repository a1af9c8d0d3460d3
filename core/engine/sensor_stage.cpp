#include "core/engine/sensor_stage.h"

#include "kernels/api/launch.h"

#include <fmt/format.h>

#include <numbers>

namespace hololoupe {
namespace {

using Scaling = HologramStage::Scaling;

Scaling scalingFor(const Recording& recording, const Recipe& recipe) {
    if (recipe.mode == Mode::Field)
        return Scaling::None;
    return recording.background && !recipe.cancelsFlicker ? Scaling::Counts : Scaling::ToMeanOfOne;
}

/// All the frames of a film share the carrier of this one.
const std::shared_ptr<const Image>& searchedFrameOf(const Recording& recording) {
    return recording.first ? recording.first : recording.frame;
}

/// A frame's fringes over their mean, in buffers of their own.
class NormalisedFringes {
public:
    NormalisedFringes(Device& device, const Recording& recording, const Recipe& recipe)
        : stage_(device), notches_(device),
          wave_(notches_.update(stage_.update(recording, Scaling::ToMeanOfOne, Readout::of(recipe)),
                                recipe.notches)) {}

    const Wave& wave() const { return wave_; }

private:
    HologramStage stage_;
    NotchFilter notches_;
    Wave wave_;
};

std::string listOfCarriers(const std::vector<Frequency>& carriers) {
    std::vector<std::string> texts;
    texts.reserve(carriers.size());
    for (const Frequency carrier : carriers)
        texts.push_back(fmt::format("({:.4f}, {:.4f})", carrier.x, carrier.y));
    return fmt::format("{}", fmt::join(texts, ", "));
}

} // namespace

Wave SensorStage::hologram(const Recording& recording, const Recipe& recipe) {
    findings_ = {};
    isShifted_ = false;
    if (recipe.mode == Mode::PhaseShifting) {
        const Wave combined = shifter_.update(recording, recipe.shifts.steps, Readout::of(recipe).unlitSites);
        isShifted_ = true;
        findings_.gains = shifter_.steps().gains;
        findings_.removedCarrier = shifter_.removedCarrier();
        findings_.warnings = shifter_.warnings();
        for (const double step : shifter_.steps().steps)
            findings_.steps.push_back(step * 180 / std::numbers::pi);
        return notches_.update(combined, recipe.notches);
    }
    const Scaling scaling = scalingFor(recording, recipe);
    if (recipe.mode != Mode::OffAxis)
        return notches_.update(frame_.update(recording, scaling, Readout::of(recipe)), recipe.notches);
    // The empty hologram has fringes of its own, and divides only once both are demodulated.
    requireSameSize(*recording.frame, recording.background, "background");
    findings_.sideband = sidebandFor(recording, recipe);
    return notches_.update(
        frame_.update({.frame = recording.frame, .dark = recording.dark}, scaling, Readout::of(recipe)),
        recipe.notches);
}

Wave SensorStage::wave(const Recording& recording, const Recipe& recipe) {
    Wave result = hologram(recording, recipe);
    if (recipe.mode == Mode::OffAxis)
        result = demodulate(result, recording, recipe);
    if (!recipe.invertsPhase || !result.isComplex)
        return result;
    const Size size = result.size;
    const Stamp stamp = conjugated_.update(result.stamp, [&] {
        run<math::conjugateWave>(device_, size, math::WaveArgs{size.width, size.height},
                                 recast<math::Complex>(*result.values),
                                 recast<math::Complex>(conjugate_.reserve(device_, result.floatCount())));
    });
    return {&conjugate_, size, true, stamp};
}

Wave SensorStage::demodulate(const Wave& fringes, const Recording& recording, const Recipe& recipe) {
    if (!findings_.sideband)
        throw Error("the hologram shows no carrier fringes: give the carrier, or choose another mode");
    if (const auto found = recipe.sideband.carrier ? std::nullopt : findSideband(recording, recipe)) {
        if (found->carriers.size() > 1)
            throw Error("the hologram has {} carriers, at {} cycles a pixel: give the carrier to use",
                        found->carriers.size(), listOfCarriers(found->carriers));
        if (!found->isClear)
            findings_.warnings.push_back(
                {"unclear-carrier",
                 "The hologram has no clear off-axis fringes, so the carrier that was found "
                 "may be wrong. Check it in the spectrum, and give it if it is."});
    }
    std::optional<Wave> empty;
    if (recording.background && dividesByBackground(recording, recipe, *findings_.sideband))
        empty = notchesOfEmpty_.update(empty_.update({.frame = recording.background, .dark = recording.dark},
                                                     scalingFor(recording, recipe), Readout::of(recipe)),
                                       recipe.notches);
    return demodulator_.update(fringes, empty, {*findings_.sideband, recipe.sideband.isSoft, recipe.pad});
}

std::optional<FrequencyDisk> SensorStage::sidebandFor(const Recording& recording, const Recipe& recipe) {
    const auto& [carrier, radius, isSoft] = recipe.sideband;
    if (carrier)
        return FrequencyDisk{*carrier,
                             radius ? *radius : radiusAround(*carrier, findSideband(recording, recipe))};
    if (const std::optional<FoundSideband> found = findSideband(recording, recipe))
        return FrequencyDisk{found->disk.centre, radius.value_or(found->disk.radius)};
    return std::nullopt;
}

std::optional<FoundSideband> SensorStage::findSideband(const Recording& recording, const Recipe& recipe) {
    if (hasPlainEmptyHologram(recording, recipe))
        return inBackground_.found;
    const std::optional<FoundSideband>& inFrame =
        search(searchedFrameOf(recording), recording, recipe, inFrame_);
    // Faint or coarse fringes are best found where no object disturbs them.
    const bool hasFaintEmpty = recipe.mode == Mode::OffAxis && recording.background && inBackground_.found &&
                               !inBackground_.found->isSpeckled;
    return hasFaintEmpty && !(inFrame && inFrame->isClear) ? inBackground_.found : inFrame;
}

const std::optional<FoundSideband>& SensorStage::search(const Frame& frame, const Recording& recording,
                                                        const Recipe& recipe, Search& result) {
    result.kept.update({frame, recording.dark, recipe.notches, Readout::of(recipe)}, [&] {
        const NormalisedFringes fringes(device_, {.frame = frame, .dark = recording.dark}, recipe);
        result.found = findSidebandOf(device_, fringes.wave());
    });
    return result.found;
}

bool SensorStage::hasPlainEmptyHologram(const Recording& recording, const Recipe& recipe) {
    if (recipe.mode != Mode::OffAxis || !recording.background)
        return false;
    const std::optional<FoundSideband>& found =
        search(recording.background, recording, recipe, inBackground_);
    return found && found->isClear && !found->isSpeckled;
}

bool SensorStage::dividesByBackground(const Recording& recording, const Recipe& recipe,
                                      FrequencyDisk sideband) {
    if (hasPlainEmptyHologram(recording, recipe))
        return true;
    const Frame& frame = searchedFrameOf(recording);
    examined_.update(
        {{frame, recording.dark, recipe.notches, Readout::of(recipe)}, recording.background, sideband}, [&] {
            const NormalisedFringes empty(device_, {.frame = recording.background, .dark = recording.dark},
                                          recipe),
                fringes(device_, {.frame = frame, .dark = recording.dark}, recipe);
            emptyWave_ = examineEmptyHologram(device_, empty.wave(), fringes.wave(), sideband);
        });
    // The quotient of a double exposure shows how the object moved, but has lost the object's own picture.
    if (emptyWave_ == EmptyWave::Smooth ||
        (emptyWave_ == EmptyWave::SameSpeckle && recipe.propagator == Propagator::Angular))
        return true;
    findings_.warnings.push_back(
        {"background-left-out",
         fmt::format("The background was left out, because {}. An off-axis background is a hologram of both "
                     "beams without the object.",
                     emptyWave_ == EmptyWave::Missing ? "it has no fringes"
                                                      : "its sideband holds speckle or noise")});
    return false;
}

} // namespace hololoupe
