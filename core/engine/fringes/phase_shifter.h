#pragma once

#include "core/base/warning.h"
#include "core/engine/fringes/phase_steps.h"
#include "core/engine/wave.h"
#include "core/recipe/fringes.h"
#include "core/recipe/recording.h"
#include "kernels/math/normalise.h"
#include <tuple>

namespace hololoupe {

/// Makes a wave of a set of phase-shifted frames.
class PhaseShifter {
public:
    explicit PhaseShifter(Device& device) : device_(device) {}

    /// The steps are in degrees, or empty. The unlit sites are those of a colour mosaic.
    Wave update(const Recording& recording, const std::vector<double>& steps, int unlitSites);

    /// These describe the last set. Counting the repaired pixels waits for the device.
    const PhaseSteps& steps() const { return steps_; }
    const std::optional<Frequency>& removedCarrier() const { return removedCarrier_; }
    const Warnings& warnings() const { return warnings_; }
    int repairedPixels() const { return static_cast<int>(repaired_.download(device_, 1).front().weight); }

private:
    using Frame = std::shared_ptr<const Image>;

    /// Returns the carrier of the frames' fringes, if those told the steps.
    std::optional<Frequency> estimateSteps(const Recording& recording, const ShiftedSamples& samples);
    void noteDoubts(double alikeShare);
    math::FrameArgs upload(const Recording& recording, std::size_t frame);
    void combineEven(const Recording& recording);
    void combineTilted(const Recording& recording, std::optional<Frequency> carrier, bool hasAlikeSteps);
    void repair(Size size);
    /// Scales the wave to a mean power of 1, and waits for the device.
    void standardise(Size size);
    void removeCarrier(Size size);
    void keepSideband(Size size, double radius);

    Device& device_;
    Kept<std::tuple<std::vector<Frame>, Frame, std::vector<double>, int>> kept_;
    PhaseSteps steps_;
    std::optional<Frequency> removedCarrier_;
    Warnings warnings_;
    Buffer<std::byte> samples_;
    Buffer<float> dark_, sum_, wave_;
    Buffer<math::Tally> repaired_;
};

} // namespace hololoupe
