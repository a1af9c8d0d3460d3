#pragma once

#include "core/engine/hologram_stage.h"
#include "core/engine/spectrum.h"

#include <span>

namespace hololoupe {

/// Takes many small in-line frames to one plane with the launches that a single frame needs.
class BatchStage {
public:
    explicit BatchStage(Device& device) : device_(device) {}

    void show(std::span<const Recording> recordings, const Recipe& recipe, Region region,
              math::Projection projection, Buffer<float>& values);
    /// The most that a frame of the last batch had. Waits for the device.
    int repairedPixels() const { return frames_.repairedPixels(); }

private:
    Device& device_;
    HologramStage frames_{device_};
    Spectrum spectra_{device_};
};

} // namespace hololoupe
