#pragma once

#include "core/engine/clean_shape.h"
#include "core/engine/propagation.h"
#include "kernels/api/buffer.h"
#include "kernels/math/remove.h"

namespace hololoupe {

/// Where a `remove` clean works. The regions are in the frame's pixels, and may reach past it.
struct RemovalSite {
    Region window; ///< As large as the object's rings.
    Region patch;  ///< The shape and its surround.
    Region shape;
    math::Transfer toObject, toSensor;
    math::RemoveArgs args;

    /// True when the two may change the same pixels.
    bool meets(const RemovalSite& other) const {
        return args.periodic || !window.intersected(other.window).empty();
    }
};

/// There is none for a clean that lies too far beside the frame.
std::optional<RemovalSite> siteOf(const Clean& clean, const Optics& optics, Pad pad, Size size);

/// What a fit found, on the device.
struct ObjectWave {
    Buffer<math::Complex> values; ///< Over the site's shape, in the object's plane.
    Buffer<math::Tally> levels;   ///< Of the light around it, before each round and after the last.
};

/// Fits an object's wave to an in-line hologram, and takes it out with its twin.
class Remover {
public:
    explicit Remover(Device& device) : device_(device) {}

    ObjectWave fitAndSubtract(const Clean& clean, const RemovalSite& site, Buffer<float>& hologram);
    /// Changes the hologram exactly as fitting this wave did, in a sixteenth of the transforms.
    void subtract(const RemovalSite& site, const ObjectWave& object, Buffer<float>& hologram);

private:
    void subtractGuess(const RemovalSite& site, const Buffer<math::Tally>& levels, Buffer<float>& hologram);
    void propagate(const Buffer<math::Complex>& source, const math::Transfer& transfer, Region region,
                   Buffer<math::Complex>& target);

    Device& device_;
    DistanceMap distances_;
    Buffer<float> amplitude_;
    Buffer<math::Complex> wave_, guess_, spectrum_; ///< Over the window.
    Buffer<math::Complex> misfit_, object_;         ///< Over the patch.
};

} // namespace hololoupe
