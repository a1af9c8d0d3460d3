#pragma once

#include "core/engine/findings.h"
#include "core/engine/fringes/demodulator.h"
#include "core/engine/fringes/empty_hologram.h"
#include "core/engine/fringes/find_sideband.h"
#include "core/engine/fringes/notch_filter.h"
#include "core/engine/fringes/phase_shifter.h"
#include "core/engine/hologram_stage.h"

namespace hololoupe {

/// From a recording to the wave at the sensor, in whichever way the mode asks for.
class SensorStage {
public:
    explicit SensorStage(Device& device) : device_(device) {}

    /// The hologram after its notches. An off-axis one still has its fringes.
    Wave hologram(const Recording& recording, const Recipe& recipe);
    Wave wave(const Recording& recording, const Recipe& recipe);

    void showRaw(const Recording& recording, Region region, Buffer<float>& values) {
        frame_.showRaw(recording, region, values);
    }

    std::optional<FoundSideband> findSideband(const Recording& recording, const Recipe& recipe);

    /// These two describe the last recording. The second waits for the device.
    const Findings& findings() const { return findings_; }
    int repairedPixels() const { return isShifted_ ? shifter_.repairedPixels() : frame_.repairedPixels(); }

private:
    using Frame = std::shared_ptr<const Image>;

    /// What a frame's fringes depend on: the frame, the dark frame and the notches.
    using Fringes = std::tuple<Frame, Frame, std::vector<FrequencyDisk>, Readout>;
    struct Search {
        Kept<Fringes> kept;
        std::optional<FoundSideband> found;
    };

    const std::optional<FoundSideband>& search(const Frame& frame, const Recording& recording,
                                               const Recipe& recipe, Search& result);
    bool hasPlainEmptyHologram(const Recording& recording, const Recipe& recipe);
    /// Adds a warning where the background is left out.
    bool dividesByBackground(const Recording& recording, const Recipe& recipe, FrequencyDisk sideband);
    Wave demodulate(const Wave& fringes, const Recording& recording, const Recipe& recipe);
    /// There is nothing where a carrier is neither given nor found.
    std::optional<FrequencyDisk> sidebandFor(const Recording& recording, const Recipe& recipe);

    Device& device_;
    HologramStage frame_{device_}, empty_{device_};
    NotchFilter notches_{device_}, notchesOfEmpty_{device_};
    PhaseShifter shifter_{device_};
    Demodulator demodulator_{device_};
    bool isShifted_ = false;

    Search inFrame_, inBackground_;
    Kept<std::tuple<Fringes, Frame, FrequencyDisk>> examined_;
    EmptyWave emptyWave_ = EmptyWave::Smooth;
    Findings findings_;

    Kept<Stamp> conjugated_;
    Buffer<float> conjugate_;
};

} // namespace hololoupe
