// The grids on which waves are propagated, and their transfer functions.
#pragma once

#include "core/recipe/recipe.h"
#include "kernels/api/device.h"

namespace hololoupe {

/// The first length from `length` on that every FFT library is quick at. They are few, so plans are reused.
int fastLength(int length);

/// The same for the many windows around objects. There are only three lengths an octave, because every new
/// one costs a GPU a new plan.
int windowLength(int needed);

/// The plane whose rings reach further.
inline double fartherOf(const Optics& optics, double z, double other) {
    return std::abs(optics.planeWaveDepth(other)) > std::abs(optics.planeWaveDepth(z)) ? other : z;
}

/// The periodic grid on which a wave is transformed.
struct Grid {
    Size wave;
    Size size;
    Size longestShift; ///< Rays that move further sideways would wrap around, and are dropped; 0 keeps all.

    static Grid periodic(Size wave) { return {wave, wave, {}}; }

    /// With margins wide enough for every plane that is no further than the plane `farthest`.
    static Grid padded(Size wave, const Optics& optics, double farthest);

    static Grid choose(Pad pad, Size wave, const Optics& optics, double farthest) {
        return pad == Pad::None ? periodic(wave) : padded(wave, optics, farthest);
    }

    bool operator==(const Grid&) const = default;
};

/// The width and height of a spectrum's buffer.
inline Size storedSize(const Device& device, Size size) {
    return device.transposesSpectra() ? Size{size.height, size.width} : size;
}

/// How many planes of a sweep to make at once: 1, or a multiple of 4. A GPU needs several small ones to be
/// busy, and the CPU is quickest while one stays in its cache.
int planesAtOnce(const Device& device, Size grid);

/// Leaves a wave as it is, but for the scale of an inverse transform.
math::Transfer identityTransfer(const Grid& grid);

/// From the hologram to the plane `z` upstream of it, with the scale of an inverse transform.
math::Transfer transferTo(const Grid& grid, const Optics& optics, double z);

/// The way back. With a point source that is not the way to -z.
math::Transfer transferFrom(const Grid& grid, const Optics& optics, double z);

/// `imageWidth` is the width that the band's cycles are counted across.
math::Transfer withBand(math::Transfer transfer, const std::optional<Band>& band, int imageWidth);

} // namespace hololoupe
