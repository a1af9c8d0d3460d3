#pragma once

#include "core/engine/objects/scene.h"

namespace hololoupe {

/// A place where something may come to a focus. For a large object it may be a caustic, well off its plane.
struct Seed {
    Point place;    ///< In the frame's pixels.
    double z = 0;   ///< In a plane wave.
    float step = 0; ///< How much the wave changes across the edge.
};

/// Where a sweep looks on each level.
struct SweptArea {
    Region region;  ///< In the frame's pixels.
    int margin = 0; ///< Around that, in the level's own pixels.
};

/// Looks through the depths of a scene's misfit for sharp edges. It holds one plane at a time.
class EdgeSweep {
public:
    EdgeSweep(Device& device, Scene& scene) : device_(device), scene_(scene) {}

    /// The edges that stand out of the clutter around them, the strongest first. The range is in a plane
    /// wave.
    std::vector<Seed> seedsIn(SweptArea area, DepthRange range, const Progress& progress);

    /// The strongest edge close to a place on each level, however weak, the strongest first.
    std::vector<Seed> strongestAround(Point place, DepthRange range, const Progress& progress);

private:
    /// The steepest edge of each cell of the area.
    Raster<Seed> sweepLevel(int level, SweptArea area, const std::vector<double>& depths);

    Device& device_;
    Scene& scene_;
    WindowPropagator propagator_{device_};
    Buffer<float> steepest_;
    Buffer<int> planes_;
    Buffer<math::CellEdge> edges_;
};

} // namespace hololoupe
