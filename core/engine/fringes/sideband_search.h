#pragma once

#include "core/base/image.h"
#include "core/engine/fringes/find_sideband.h"
#include "core/engine/fringes/notch_filter.h"
#include "core/engine/hologram_stage.h"
#include "core/recipe/recipe.h"
#include "core/recipe/recording.h"
#include "kernels/api/device.h"
#include <tuple>

namespace hololoupe {

/// All the frames of a film share the carrier of this one.
inline const std::shared_ptr<const Image>& searchedFrameOf(const Recording& recording) {
    return recording.first ? recording.first : recording.frame;
}

/// A frame's fringes over their mean, in buffers of their own.
class NormalisedFringes {
public:
    NormalisedFringes(Device& device, const Recording& recording, const Recipe& recipe)
        : stage_(device), notches_(device),
          wave_(notches_.update(
              stage_.update(recording, HologramStage::Scaling::ToMeanOfOne, Readout::of(recipe)),
              recipe.notches)) {}

    const Wave& wave() const { return wave_; }

private:
    HologramStage stage_;
    NotchFilter notches_;
    Wave wave_;
};

/// Looks for off-axis fringes in a recording, and keeps what it found.
class SidebandSearch {
public:
    using Frame = std::shared_ptr<const Image>;
    /// A frame's fringes depend on the frame, the dark frame, the notches and the readout.
    using Fringes = std::tuple<Frame, Frame, std::vector<FrequencyDisk>, Readout>;

    explicit SidebandSearch(Device& device) : device_(device) {}

    std::optional<FoundSideband> find(const Recording& recording, const Recipe& recipe);
    /// True if the background is an off-axis hologram with clear, even fringes.
    bool hasPlainEmptyHologram(const Recording& recording, const Recipe& recipe);

private:
    struct Search {
        Kept<Fringes> kept;
        std::optional<FoundSideband> found;
    };

    const std::optional<FoundSideband>& search(const Frame& frame, const Recording& recording,
                                               const Recipe& recipe, Search& result);

    Device& device_;
    Search inFrame_, inBackground_;
};

} // namespace hololoupe
