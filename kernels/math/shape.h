// The part of a plane that a clean covers: all within a radius of a point, of a line through several, or of
// the area that such a line encloses.
#pragma once

#include "kernels/math/complex.h"

HL_BEGIN_MATH

typedef struct {
    int width;
    int points;
    int isFilled;
} PathArgs;

/// The squared distance to a path, whose points are (re, im) = (x, y).
HL_FUNCTION void mapDistances(int x, int y, PathArgs a, HL_IN(Complex) path, HL_OUT(float) distances) {
    const Complex here = complexOf((float)x, (float)y);
    float nearest = power(minus(here, path[0]));
    int crossings = 0;
    for (int point = 1; point < a.points; ++point) {
        const Complex along = minus(path[point], path[point - 1]), offset = minus(here, path[point - 1]);
        const float share = (offset.re * along.re + offset.im * along.im) / greater(power(along), 1e-12f);
        nearest = lesser(nearest, power(minus(offset, scaled(along, lesser(greater(share, 0.0f), 1.0f)))));
        const bool spansRow = (path[point - 1].im > here.im) != (path[point].im > here.im);
        crossings += spansRow && (offset.re * along.im < offset.im * along.re) == (along.im > 0.0f);
    }
    distances[y * a.width + x] = a.isFilled && crossings % 2 == 1 ? 0.0f : nearest;
}

typedef struct {
    float radius;
    float surround; ///< The width of the ring outside the radius that tells the local level.
} Shape;

HL_FUNCTION bool covers(Shape shape, float squaredDistance) {
    return squaredDistance < shape.radius * shape.radius;
}

/// Falls smoothly to 0 across the surround, so that fringes that cross it average out.
HL_FUNCTION float surroundWeight(Shape shape, float squaredDistance) {
    const float outer = shape.radius + shape.surround;
    const float fall = greater(1.0f - squaredDistance / (outer * outer), 0.0f);
    return covers(shape, squaredDistance) ? 0.0f : fall * fall;
}

HL_END_MATH
