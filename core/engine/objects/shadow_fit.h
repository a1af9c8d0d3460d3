#pragma once

#include "core/engine/objects/edge_sweep.h"

namespace hololoupe {

/// Finds the depth of a thick object near the sensor, which has no sharp focus and lies on its own twin. It
/// fits the object's shadow in one plane after another: in the right one, the most compact wave explains it
/// best.
class ShadowFit {
public:
    ShadowFit(Device& device, Scene& scene) : device_(device), scene_(scene) {}

    /// The outline of the strong disturbance of the hologram around a place, in the frame's pixels, if there
    /// is one.
    std::optional<Outline> shadowAt(Point place);
    /// A body whose wave covers the shadow, and whose outline marks that wave's strongest part. There is none
    /// unless the fit is best at a depth inside the range.
    std::optional<Body> bodyBehind(const Outline& shadow, DepthRange range);

private:
    /// Leaves the wave in `object_`. A lower cost is a better fit.
    double costAt(const RingWindow& window, int level, double z);
    /// Of the last fit, with what it left added back.
    float outlineSharpness(const RingWindow& window, double z);

    Device& device_;
    Scene& scene_;
    WindowPropagator propagator_{device_};
    Buffer<float> penalties_;
    Buffer<math::Complex> object_, guess_, change_, left_;
    Buffer<math::Tally> costs_;
};

} // namespace hololoupe
