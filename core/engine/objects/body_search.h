#pragma once

#include "core/engine/objects/edge_sweep.h"
#include "core/engine/objects/shadow_fit.h"
#include "core/engine/objects/tracer.h"

namespace hololoupe {

/// Finds the clearest objects, fits them together, and looks again in what they leave, until nothing stands
/// out.
class BodySearch {
public:
    explicit BodySearch(Device& device) : device_(device) {}

    struct Found {
        std::vector<Body> bodies;
        double unexplained = 0;  ///< As Scene::unexplained() gives it.
        bool isCutShort = false; ///< More objects were seen than one search takes.
    };

    /// Takes an intensity, or a complex wave whose background has no phase.
    void start(const Wave& recorded, const Optics& optics) { scene_.start(recorded, optics); }
    const Levels& levels() const { return scene_.levels(); }
    /// True where the hologram is so disturbed around a place that something large must lie there.
    bool hasShadowAt(Point place) { return scene_.hasTwin() && shadowFit_.shadowAt(place); }

    /// The range is in a plane wave. Where a user has aimed, a faint speck is believed on less evidence.
    Found run(SweptArea area, DepthRange range, const Progress& progress, std::optional<Point> aim = {});

private:
    /// Returns how many were added.
    std::size_t addNewcomers(const std::vector<Seed>& seeds, const Progress& progress);
    std::vector<Body> bodiesAt(const Seed& seed);
    void addSpeckAt(Point aim, const Progress& progress);
    void retrace(const Progress& progress);
    void fit(int rounds, const Progress& progress);

    Device& device_;
    Scene scene_{device_};
    EdgeSweep sweep_{device_, scene_};
    Tracer tracer_{device_, scene_};
    ShadowFit shadowFit_{device_, scene_};
    DepthRange range_;
    std::vector<Body> bodies_;
    std::vector<Seed> tried_;
    std::vector<Outline> triedShadows_;
    float strongest_ = 0; ///< The step of the strongest seed that gave a body.
};

} // namespace hololoupe
