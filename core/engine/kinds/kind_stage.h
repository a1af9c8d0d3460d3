#pragma once

#include "core/engine/findings.h"
#include "core/engine/fringes/sideband_search.h"

namespace hololoupe {

/// What the stages of all kinds share.
struct SensorParts {
    Device& device;
    HologramStage& frame; ///< It uploads and normalises the frame.
    SidebandSearch& sidebands;
};

/// Turns the frames of one kind of hologram into the wave at the sensor. It keeps what it has made, and adds
/// to `findings` what it worked out on the way.
class KindStage {
public:
    explicit KindStage(SensorParts shared) : parts(shared) {}
    virtual ~KindStage() = default;

    /// The hologram before its notches.
    virtual Wave hologram(const Recording& recording, const Recipe& recipe, Findings& findings) = 0;
    /// The wave that a hologram holds. Most kinds take the hologram itself.
    virtual Wave waveOf(const Wave& hologram, const Recording& /*recording*/, const Recipe& /*recipe*/,
                        Findings& /*findings*/) {
        return hologram;
    }
    /// How many pixels of the last hologram were dead or not finite. It may wait for the device.
    virtual int repairedPixels() const { return parts.frame.repairedPixels(); }

protected:
    SensorParts parts;
};

std::unique_ptr<KindStage> createKindStage(Mode mode, SensorParts parts);

/// How a camera's counts are normalised.
inline HologramStage::Scaling scalingFor(const Recording& recording, const Recipe& recipe) {
    using enum HologramStage::Scaling;
    return recording.background && !recipe.cancelsFlicker ? Counts : ToMeanOfOne;
}

} // namespace hololoupe
