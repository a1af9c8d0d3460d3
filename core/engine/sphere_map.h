#pragma once

#include "core/recipe/recipe.h"

namespace hololoupe {

/// Where the pixels of a picture lie in the wave that the engine propagates.
///
/// A flat sensor sees the rays of a point source ever more obliquely towards its edge, which stretches the
/// rings there. In the stereographic map of those rays, an object has round rings of the same size wherever
/// it is in its plane. The wave of a wide source is therefore propagated in that map, and pictures are mapped
/// back. For any other recipe, the map changes nothing.
class SphereMap {
public:
    SphereMap(const Recipe& recipe, Size size);

    /// False where no pixel would move by more than a quarter of its size.
    bool bends() const { return bends_; }
    Size size() const { return size_; }
    /// The pixel on the optical axis.
    Point middle() const { return middle_; }
    /// The angle that a pixel at the middle spans along each axis, seen from the source.
    Point slopes() const { return slopes_; }

    Point toWave(Point pixel) const;
    Point toPicture(Point place) const;
    /// The least region that holds all of the pixels.
    Region toWave(Region pixels) const;
    Clean toWave(Clean clean) const;

    /// The largest region of the wave that was all recorded. Around it, the wave only fades out.
    Region recorded() const;

    /// How much smaller the wave shows a short length at this pixel, as a mean over its directions.
    double shrinkingAt(Point pixel) const;

    bool operator==(const SphereMap&) const = default;

private:
    double squaredSlopeAt(Point point) const;
    /// How much nearer to the middle a pixel lies in the wave.
    double contractionAt(Point pixel) const;

    Size size_;
    Point middle_, slopes_;
    bool bends_ = false;
};

} // namespace hololoupe
