// The `fill` and `zero` cleans, which overwrite a disk in one plane.
#pragma once

#include "kernels/math/complex.h"
#include "kernels/math/flatten.h"
#include "kernels/math/shape.h"
#include "kernels/math/tally.h"

HL_BEGIN_MATH

typedef struct {
    Shape shape;
    int left, top, width; ///< The patch of the plane around the shape.
    int gridWidth;
    int fills;
    int followsSurface; ///< The fill has the phase of the surface, instead of the mean of its surround.
    SurfaceArgs surface;
} MaskArgs;

/// Copies the patch, with the shape dark so that it has no say in a fit of the phase around it.
HL_FUNCTION void keepSurround(int x, int y, MaskArgs a, HL_IN(float) distances, HL_IN(Complex) patch,
                              HL_OUT(Complex) surround) {
    const int index = y * a.width + x;
    surround[index] = scaled(patch[index], covers(a.shape, distances[index]) ? 0.0f : 1.0f);
}

/// The two means are the complex level around the shape, or its modulus and 0 with a surface. Runs over the
/// patch.
HL_FUNCTION Tally tallyMaskSurround(int x, int y, MaskArgs a, HL_IN(float) distances, HL_IN(Complex) patch) {
    const float weight = surroundWeight(a.shape, distances[y * a.width + x]);
    const Complex value = patch[y * a.width + x];
    if (a.followsSurface)
        return tallyOf(weight, weight * sqrt(power(value)), 0.0f, 0.0f);
    return tallyOf(weight, weight * value.re, weight * value.im, 0.0f);
}

/// What to add to the plane. `surround` holds the tallies without and with a surface. Runs over the patch,
/// and writes into a grid of zeros.
HL_FUNCTION void maskChange(int x, int y, MaskArgs a, HL_IN(float) distances, HL_IN(Complex) patch,
                            HL_IN(Tally) surround, HL_OUT(Complex) change) {
    const float squared = distances[y * a.width + x];
    const float softEdge = lesser(0.25f * a.shape.radius, 3.0f);
    const float hard = covers(a.shape, squared) ? 1.0f : 0.0f;
    const float share = a.fills ? smoothRamp((a.shape.radius - sqrt(squared)) / softEdge) : hard;
    const Tally around = surround[a.followsSurface];
    const Complex mean = a.fills ? complexOf(firstMean(around), secondMean(around)) : complexOf(0.0f, 0.0f);
    const Complex level = a.followsSurface ? times(mean, phasor(surfaceTurnsAt(a.surface, x, y))) : mean;
    change[(a.top + y) * a.gridWidth + a.left + x] = scaled(minus(level, patch[y * a.width + x]), share);
}

HL_END_MATH
