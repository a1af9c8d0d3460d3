#pragma once

#include "core/engine/objects/edge_sweep.h"
#include "core/engine/objects/silhouette.h"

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
    std::vector<Body> traceFaint(const Seed& seed, DepthRange range);
    /// The bodies that this one turns out to be. There is none if it has faded, or comes to no focus in the
    /// range.
    std::vector<Body> trace(const Body& body, DepthRange range);
    /// The same in all the detail that was recorded, which their waves then hold too.
    std::vector<Body> finish(const Body& body, DepthRange range);

private:
    /// A body's surroundings in one plane.
    struct Look {
        int level;
        double z;
        WavePatch wave;
        Silhouette silhouette;
        bool isThick = false;
        float prominence = HUGE_VALF; ///< How many times sharper it is than a little before and behind.
    };

    Look lookAt(const Body& body, int level);
    /// Moves the look to its sharpest plane. Returns false if the sharpest plane lies beyond the range, or
    /// too far from the look's.
    bool focus(Look& look, Twin twin, DepthRange range);
    /// Searches a wide stretch of depth around a look, and gives the strongest place in the sharpest plane.
    std::optional<Seed> scanAround(const Look& look, DepthRange range);
    /// For the wave that the propagator holds: the variance of the slope over its squared mean, in each
    /// plane.
    std::vector<double> sparsenessIn(const RingWindow& window, const Mask& rated,
                                     const std::vector<double>& depths);
    void choose(const Mask& pixels);
    Body sproutAt(const Seed& seed) const;
    int levelToLookAt(const Body& body) const;
    bool showsObject(const Look& look) const;
    static std::vector<Body> bodiesIn(const Look& look, const Body& before);

    Device& device_;
    Scene& scene_;
    WindowPropagator propagator_{device_};
    Buffer<math::Complex> patch_;
    Buffer<float> chosen_;
    Buffer<math::Tally> scores_;
};

/// In a level's pixels: no object that is thinner than twice this is cut off another.
float leastRadiusOn(int level);

} // namespace hololoupe
