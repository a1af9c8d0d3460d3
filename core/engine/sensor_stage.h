#pragma once

#include "core/engine/kinds/kind_stage.h"

namespace hololoupe {

/// From a recording to the wave at the sensor, through the stage of the recipe's kind.
class SensorStage {
public:
    explicit SensorStage(Device& device) : device_(device) {}

    /// The hologram after its notches. An off-axis one still has its fringes.
    Wave hologram(const Recording& recording, const Recipe& recipe);
    Wave wave(const Recording& recording, const Recipe& recipe);
    void showRaw(const Recording& recording, Region region, Buffer<float>& values) {
        frame_.showRaw(recording, region, values);
    }
    std::optional<FoundSideband> findSideband(const Recording& recording, const Recipe& recipe) {
        return sidebands_.find(recording, recipe);
    }

    /// What goes into this view of the recording.
    Findings findingsOf(const Recording& recording, const Recipe& recipe, View view);

private:
    KindStage& stageFor(const Recipe& recipe);

    Device& device_;
    HologramStage frame_{device_};
    NotchFilter notches_{device_};
    SidebandSearch sidebands_{device_};
    std::array<std::unique_ptr<KindStage>, kinds.size()> stages_; ///< Each is made when it is first needed.
    Findings findings_;                                           ///< Of the last call.

    Kept<Stamp> conjugated_, counted_;
    Buffer<float> conjugate_;
    int repairedPixels_ = 0;
};

} // namespace hololoupe
