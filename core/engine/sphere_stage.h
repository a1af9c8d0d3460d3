#pragma once

#include "core/engine/sphere_map.h"
#include "core/engine/wave.h"
#include "kernels/math/projection.h"

#include <functional>

namespace hololoupe {

/// Interpolates between a picture's pixels and a SphereMap that bends.
class SphereStage {
public:
    explicit SphereStage(Device& device) : device_(device) {}

    /// It is redone only when the wave or the map changes.
    Wave toSphere(const Wave& flat, const SphereMap& map);
    /// The way back, likewise.
    Wave toFlat(const Wave& bent, const SphereMap& map);

    /// Shows a region of a plane. `refocus` writes the complex values of the part of the bent plane that it
    /// is given.
    void showPlane(const SphereMap& map, Region region, math::Projection projection, Memory& values,
                   const std::function<void(Region, Memory&)>& refocus);

private:
    struct Resampled {
        Kept<std::pair<Stamp, SphereMap>> kept;
        Buffer<float> values;
    };

    Wave resample(const Wave& wave, const SphereMap& map, int bend, Resampled& result);

    Device& device_;
    Resampled bent_, flat_;
    Buffer<float> plane_;
};

} // namespace hololoupe
