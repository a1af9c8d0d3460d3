#pragma once

#include "core/engine/propagation.h"
#include "core/engine/wave.h"
#include "kernels/math/fringes.h"

namespace hololoupe {

/// The width of a sideband's soft edge, over its radius.
inline constexpr float softSidebandEdge = 0.4f;

/// Places a disk in a spectrum of this size, as the device stores it.
math::SpectralDiskArgs diskArgsFor(const Device& device, Size size, FrequencyDisk disk, float softness);

/// Takes the wave out of an off-axis hologram. The carrier is the tilt of the reference wave.
class Demodulator {
public:
    struct Setting {
        FrequencyDisk sideband;
        bool isSoft = true;
        Pad pad = Pad::Auto;

        bool operator==(const Setting&) const = default;
    };

    explicit Demodulator(Device& device) : device_(device) {}

    /// The wave is divided by that of the empty hologram if there is one, and else has a mean power of 1.
    Wave update(const Wave& hologram, const std::optional<Wave>& empty, const Setting& setting);

    /// The sideband's wave in the hologram's own units: half the amplitude of its fringes.
    Wave unscaled(const Wave& hologram, const Setting& setting);

private:
    Stamp updateDivisor(const std::optional<Wave>& empty, Size size, const Setting& setting);
    void divide(const Wave& hologram, const Setting& setting);
    /// With no hologram, it filters the recorded area itself, and so tells how the filter dims the edges.
    void filter(const Wave* hologram, Size size, const Setting& setting, Buffer<float>& wave);
    void tally(const Buffer<float>& wave, Size size, bool isComplex);

    Device& device_;
    Buffer<math::Complex> grid_;
    Buffer<math::Tally> sums_;
    Buffer<float> divisor_, wave_;
    Kept<std::tuple<Stamp, Size, Setting>> keptDivisor_;
    Kept<std::tuple<Stamp, Stamp, bool>> keptWave_; ///< The hologram, the divisor, and whether it is scaled.
};

} // namespace hololoupe
