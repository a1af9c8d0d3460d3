#pragma once

#include "core/base/point.h"
#include "kernels/api/geometry.h"

#include <vector>

namespace hololoupe {

/// The corners of a closed polygon, in either direction. The last one is joined to the first.
using Outline = std::vector<Point>;

double areaOf(const Outline& outline);
double perimeterOf(const Outline& outline);
/// The centre of the area, or the mean of the corners where there is no area.
Point centreOf(const Outline& outline);
/// The least region that holds all of the points.
Region boundsOf(const std::vector<Point>& points);

bool encloses(const Outline& outline, Point point);
/// The distance to the nearest of the lines that join these points in turn.
double distanceToPath(const std::vector<Point>& path, Point point);
/// The distance is 0 inside the outline.
double distanceToArea(const Outline& outline, Point point);

/// What a pair of calipers measures, which is also known as the Feret diameters.
struct Calipers {
    double length = 0; ///< The greatest distance between two corners.
    double width = 0;  ///< The narrowest gap that the outline fits through.
    double angle = 0;  ///< Of the length, from x towards y, in radians from -π/2 to π/2.
};
Calipers calipersOf(const Outline& outline);

Outline scaledBy(Outline outline, double factor);
Outline circleAround(Point centre, double radius);
/// Leaves out corners as long as the outline moves by no more than the tolerance.
Outline simplified(const Outline& outline, double tolerance);

} // namespace hololoupe
