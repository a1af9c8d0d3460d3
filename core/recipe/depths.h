// The stretch of depth that is looked through, and the planes in it.
#pragma once

#include "core/recipe/recipe.h"

namespace hololoupe {

/// The depth of field of the finest detail that is recorded: two pixels, or one wavelength.
double depthOfField(const Optics& optics);

/// The recipe's own range, or one that holds the objects that such optics usually record.
DepthRange depthRangeOf(const Recipe& recipe, Size size);

/// The usual range of the angular spectrum, lengthened to where the frame holds only an object's first rings.
DepthRange widestDepthRange(const Recipe& recipe, Size size);

/// Evenly spaced with both ends included, for stacks and slices: the recipe's number of planes, or 101.
std::vector<double> evenDepths(const Recipe& recipe, Size size);

/// Few enough to be quick, and close enough not to step over an object's focus: `step` times z apart, but no
/// closer than the depth of field. Both ends are included.
std::vector<double> searchDepths(const Optics& optics, DepthRange range, double step = 0.04);

/// Maps a range onto 0 to 1, giving near planes more room, since far objects stay in focus for longer.
class DepthScale {
public:
    /// The scale is even within `evenFields` depths of field of the hologram.
    DepthScale(const Optics& optics, DepthRange range, double evenFields = 100);

    double fractionAt(double z) const;
    double depthAt(double fraction) const;
    /// The logarithm of the ratio of its ends, for a range that is far from the hologram.
    double length() const { return end_ - start_; }

private:
    double stretched(double z) const;

    Optics optics_;
    double knee_, start_, end_;
};

/// Rounds a depth to digits that can be typed in again. Near a point source, where the focus is tight, it
/// keeps more.
double roundedDepth(const Optics& optics, double z, int digits = 4);

/// The stretch in which an object is looked for again, when it was last seen or said to be at this depth.
DepthRange depthsAround(const Optics& optics, double z);

/// With stand-ins it is the square of an object's first ring, in px², which is all that is known of a depth.
std::string depthText(const Optics& optics, double z, int digits = 4);

} // namespace hololoupe
