#pragma once

#include "core/engine/clean_shape.h"
#include "core/engine/propagation.h"
#include "core/engine/resampler.h"
#include "kernels/math/remove.h"

namespace hololoupe {

/// Where a `remove` clean works. That is on the coarsest level that holds all of its rings, and the regions
/// are in that level's pixels. They may reach past the frame.
struct RemovalSite {
    int level = 0;
    Clean clean;
    Region window; ///< As large as the object's rings.
    Region patch;  ///< The shape and its surround.
    Region shape;
    Resampler::Fine recorded; ///< The window's part of the hologram, in the frame's own pixels.
    math::Transfer toObject, toSensor;
    math::RemoveArgs args;
    int rounds = 0;
};

/// There is none for a clean that lies too far beside the frame.
std::optional<RemovalSite> siteOf(const Clean& fine, const Optics& fineOptics, Pad pad, Size fineSize);

/// What a fit found, on the device.
struct ObjectWave {
    Buffer<math::Complex> values; ///< Over the site's shape, in the object's plane.
    Buffer<math::Tally> levels;   ///< Of the light around it, before each round and after the last.
};

/// Fits an object's wave to an in-line hologram, and takes it out with its twin.
class Remover {
public:
    explicit Remover(Device& device) : device_(device) {}

    ObjectWave fit(const RemovalSite& site, const Buffer<float>& hologram);
    void subtract(const RemovalSite& site, const ObjectWave& object, Buffer<float>& hologram);

private:
    Device& device_;
    DistanceMap distances_;
    Resampler resampler_{device_};
    Buffer<float> coarse_, amplitude_;
    Buffer<math::Complex> wave_;                    ///< Over the window.
    Buffer<math::Complex> misfit_, guess_, object_; ///< Over the patch.
};

} // namespace hololoupe
