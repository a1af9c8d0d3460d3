#pragma once

#include "core/engine/objects/evidence.h"
#include "core/engine/objects/sharpness.h"

namespace hololoupe {

/// Looks at one body at a time, with all others taken out: it focuses the body by its own pixels, and draws
/// its outline in that plane.
class Tracer {
public:
    Tracer(Device& device, Scene& scene) : device_(device), scene_(scene) {}

    struct Discovery {
        std::vector<Body> bodies;
        bool isSure = false; ///< They come to a clear focus.
    };
    /// The bodies that a seed belongs to, if any.
    Discovery discover(const Seed& seed, DepthRange range);
    /// The same for a speck that is too faint to be believed unless a user has pointed at it.
    std::vector<Body> discoverFaint(const Seed& seed, DepthRange range);
    /// The bodies that this one turns out to be. There is none if it has faded, or comes to no focus in the
    /// range.
    std::vector<Body> retrace(const Body& body, DepthRange range);
    /// The same in all the detail that was recorded, which their waves then hold too.
    std::vector<Body> finish(const Body& body, DepthRange range);

private:
    /// A body's surroundings in one plane.
    struct Look {
        int level = 0;
        double z = 0;
        WavePatch wave;
        Silhouette silhouette;
        bool isThick = false, isInFocus = false;
        float prominence = HUGE_VALF;
        Evidence evidence = Evidence::None;
    };

    Body sproutAt(const Seed& seed) const;
    int levelToLookAt(const Body& body) const;
    Look lookAt(const Body& body, int level);
    /// The look in the body's sharpest plane. It is not in focus if that plane lies beyond the range, or far
    /// from the body's.
    Look focusedOn(const Body& body, int level, DepthRange range);
    static std::vector<Body> bodiesIn(const Look& look, const Body& before);

    Device& device_;
    Scene& scene_;
    WindowPropagator propagator_{device_};
    Sharpness sharpness_{device_, scene_};
};

} // namespace hololoupe
