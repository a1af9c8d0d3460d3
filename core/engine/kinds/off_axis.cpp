#include "core/engine/fringes/empty_hologram.h"
#include "core/engine/kinds/kind_stage.h"
#include <fmt/ranges.h>

namespace hololoupe {
namespace {

std::string listOfCarriers(const std::vector<Frequency>& carriers) {
    std::vector<std::string> texts;
    texts.reserve(carriers.size());
    for (const Frequency carrier : carriers)
        texts.push_back(fmt::format("({:.4f}, {:.4f})", carrier.x, carrier.y));
    return fmt::format("{}", fmt::join(texts, ", "));
}

/// Fringes carry the wave of an off-axis hologram, in a sideband of its spectrum.
class OffAxisStage final : public KindStage {
public:
    using KindStage::KindStage;

    /// The empty hologram has fringes of its own, and divides only once both are demodulated.
    Wave hologram(const Recording& recording, const Recipe& recipe, Findings& findings) override {
        requireSameSize(*recording.frame, recording.background, "background");
        findings.sideband = sidebandFor(recording, recipe);
        return parts.frame.update({.frame = recording.frame, .dark = recording.dark},
                                  scalingFor(recording, recipe), Readout::of(recipe));
    }

    Wave waveOf(const Wave& fringes, const Recording& recording, const Recipe& recipe,
                Findings& findings) override {
        if (!findings.sideband)
            throw Error("the hologram shows no carrier fringes: give the carrier, or choose another mode");
        if (const auto found =
                recipe.sideband.carrier ? std::nullopt : parts.sidebands.find(recording, recipe)) {
            if (found->carriers.size() > 1)
                throw Error("the hologram has {} carriers, at {} cycles a pixel: give the carrier to use",
                            found->carriers.size(), listOfCarriers(found->carriers));
            if (!found->isClear)
                findings.warnings.push_back(
                    {"unclear-carrier",
                     "The hologram has no clear off-axis fringes, so the carrier that was found "
                     "may be wrong. Check it in the spectrum, and give it if it is."});
        }
        std::optional<Wave> empty;
        if (recording.background &&
            dividesByBackground(recording, recipe, *findings.sideband, findings.warnings))
            empty =
                notchesOfEmpty_.update(empty_.update({.frame = recording.background, .dark = recording.dark},
                                                     scalingFor(recording, recipe), Readout::of(recipe)),
                                       recipe.notches);
        return demodulator_.update(fringes, empty, {*findings.sideband, recipe.sideband.isSoft, recipe.pad});
    }

private:
    /// There is nothing where a carrier is neither given nor found.
    std::optional<FrequencyDisk> sidebandFor(const Recording& recording, const Recipe& recipe) {
        const auto& [carrier, radius, isSoft] = recipe.sideband;
        if (carrier)
            return FrequencyDisk{
                *carrier, radius ? *radius : radiusAround(*carrier, parts.sidebands.find(recording, recipe))};
        if (const std::optional<FoundSideband> found = parts.sidebands.find(recording, recipe))
            return FrequencyDisk{found->disk.centre, radius.value_or(found->disk.radius)};
        return std::nullopt;
    }

    /// Adds a warning where the background is left out.
    bool dividesByBackground(const Recording& recording, const Recipe& recipe, FrequencyDisk sideband,
                             Warnings& warnings) {
        if (parts.sidebands.hasPlainEmptyHologram(recording, recipe))
            return true;
        const auto& frame = searchedFrameOf(recording);
        examined_.update(
            {{frame, recording.dark, recipe.notches, Readout::of(recipe)}, recording.background, sideband},
            [&] {
                const NormalisedFringes empty(
                    parts.device, {.frame = recording.background, .dark = recording.dark}, recipe),
                    fringes(parts.device, {.frame = frame, .dark = recording.dark}, recipe);
                emptyWave_ = examineEmptyHologram(parts.device, empty.wave(), fringes.wave(), sideband);
            });
        // The quotient of a double exposure shows how the object moved, but has lost the object's own
        // picture.
        if (emptyWave_ == EmptyWave::Smooth ||
            (emptyWave_ == EmptyWave::SameSpeckle && recipe.propagator == Propagator::Angular))
            return true;
        warnings.push_back(
            {"background-left-out",
             fmt::format(
                 "The background was left out, because {}. An off-axis background is a hologram of both "
                 "beams without the object.",
                 emptyWave_ == EmptyWave::Missing ? "it has no fringes"
                                                  : "its sideband holds speckle or noise")});
        return false;
    }

    HologramStage empty_{parts.device};
    NotchFilter notchesOfEmpty_{parts.device};
    Demodulator demodulator_{parts.device};
    Kept<std::tuple<SidebandSearch::Fringes, std::shared_ptr<const Image>, FrequencyDisk>> examined_;
    EmptyWave emptyWave_ = EmptyWave::Smooth;
};

} // namespace

std::unique_ptr<KindStage> createOffAxisStage(SensorParts parts) {
    return std::make_unique<OffAxisStage>(parts);
}

} // namespace hololoupe
