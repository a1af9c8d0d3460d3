// A frame at ever coarser levels. Level n has pixels that are 2^n times as wide as the frame's, and far
// objects are searched and fitted on coarse levels, where their rings span few pixels. Depths here are those
// in a plane wave.
#pragma once

#include "core/base/raster.h"
#include "core/engine/propagation.h"
#include "core/engine/resampler.h"

#include <map>

namespace hololoupe {

/// Knows the size and the optics of each level, and which level suits a depth.
class Levels {
public:
    Levels(Size frame, const Optics& optics);

    /// The finest level that is searched and fitted. The levels below it only give the last outlines.
    int base() const { return base_; }
    int coarsest() const { return coarsest_; }
    Size sizeOf(int level) const;
    Optics opticsOf(int level) const;

    /// The level on which an object at this depth is searched for and fitted.
    int forFitting(double z) const;
    /// The coarsest level that holds all that the frame has recorded of such an object.
    int forDetail(double z) const;

    /// Planes that are close enough not to step over a focus, by the level that they are fitted on.
    std::map<int, std::vector<double>> planesIn(DepthRange range) const;

    /// In the level's pixels: the finest detail that it shows at this depth.
    double blurOn(int level, double z) const;
    /// The distance over which that blur grows noticeably.
    double focalStep(int level, double z) const;
    /// In the frame's pixels: the radius of the first ring of a point at this depth.
    double firstRing(double z) const;

private:
    /// In the frame's pixels: half the period of the finest fringes that the frame holds of such an object.
    double finestDetail(double z) const;

    Size frame_;
    Optics optics_;
    int base_, coarsest_;
};

inline double pixelsOf(int level) {
    return 1 << level;
}

/// Interpolates a patch onto a level that is this many steps finer. The patch counts as 0 around its region.
WavePatch refined(WavePatch patch, int steps);

/// Adds the pixels that two regions share, from a buffer that covers the one to a buffer that covers the
/// other. The offsets tell where each starts in its buffer.
struct Block {
    const Buffer<math::Complex>& values;
    Region region;
    int offset = 0;
};
void addShared(Device& device, const Block& source, Buffer<math::Complex>& target, Region region);

WavePatch downloadPatch(Device& device, const Buffer<math::Complex>& values, Region region);
void uploadPatch(Device& device, const WavePatch& patch, Buffer<math::Complex>& values);

} // namespace hololoupe
