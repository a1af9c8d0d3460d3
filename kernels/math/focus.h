// How sharp a plane is, and the filter that comes before.
#pragma once

#include "kernels/math/normalise.h"
#include "kernels/math/tally.h"
#include "kernels/math/transfer.h"

HL_BEGIN_MATH

typedef struct {
    Transfer band;
    float blur, flatten; ///< The sigmas in pixels of a Gaussian low-pass and a high-pass, or 0 for none.
    float gainRe, gainIm;
    float level; ///< What the wave's mean becomes, whatever the band.
} FocusFilterArgs;

/// Takes out the noise of single pixels and uneven lighting. Runs over the spectrum as it is stored.
HL_FUNCTION void filterForFocus(int x, int y, FocusFilterArgs a, HL_IN(Complex) spectrum,
                                HL_OUT(Complex) filtered) {
    const int width = a.band.x.count, height = a.band.y.count;
    const int binX = binDistance(x, width), binY = binDistance(y, height);
    const float u = (float)binX / (float)width, v = (float)binY / (float)height;
    const float decay = -2.0f * HL_PI * HL_PI * (u * u + v * v);
    const float passes =
        exp(decay * a.blur * a.blur) *
        (a.flatten > 0.0f ? 1.0f - exp(greater(decay * a.flatten * a.flatten, -30.0f)) : 1.0f);
    const Complex value = times(spectrum[y * width + x], complexOf(a.gainRe, a.gainIm));
    filtered[y * width + x] = x + y == 0 && a.flatten > 0.0f
                                  ? complexOf(a.level * (float)width * (float)height, 0.0f)
                                  : scaled(value, inBand(a.band, binX, binY) ? passes : 0.0f);
}

typedef struct {
    int stride;  ///< Of the wave that is read.
    int columns; ///< Of the wave that is written.
    int factor;
    int isComplex;
} BinArgs;

/// The mean of each square of `factor` pixels a side. Runs over the smaller wave.
HL_FUNCTION void binWave(int column, int row, BinArgs a, HL_IN(float) wave, HL_OUT(float) binned) {
    Complex sum = complexOf(0.0f, 0.0f);
    for (int y = row * a.factor; y < (row + 1) * a.factor; ++y)
        for (int x = column * a.factor; x < (column + 1) * a.factor; ++x)
            sum = plus(sum, loadWave(wave, a.isComplex, y * a.stride + x));
    storeWave(binned, a.isComplex, row * a.columns + column,
              scaled(sum, 1.0f / (float)(a.factor * a.factor)));
}

typedef struct {
    int width;
} RootArgs;

/// Turns an intensity into an amplitude.
HL_FUNCTION void takeRoot(int x, int y, RootArgs a, HL_IN(float) intensity, HL_OUT(float) amplitude) {
    amplitude[y * a.width + x] = sqrt(greater(intensity[y * a.width + x], 0.0f));
}

/// The scores read one pixel beyond the area that they run over.
typedef struct {
    int stride, left, top; ///< Where the area lies in the plane.
    float level;           ///< The wave where there is no object.
    float brightest;       ///< The modulus is clipped here, since anything brighter is a caustic or a fringe.
    float centreX, centreY, radius; ///< Of a disk in the area.
} ScoreArgs;

typedef struct {
    Complex left, right, up, down;
} Neighbours;

HL_FUNCTION Complex scoredAt(ScoreArgs a, HL_IN(Complex) plane, int x, int y) {
    const int index = (a.top + y) * a.stride + a.left + x;
    return complexOf(plane[index].re, plane[index].im);
}

HL_FUNCTION Neighbours neighboursOf(ScoreArgs a, HL_IN(Complex) plane, int x, int y, float brightest) {
    const Complex left = scoredAt(a, plane, x - 1, y), right = scoredAt(a, plane, x + 1, y);
    const Complex up = scoredAt(a, plane, x, y - 1), down = scoredAt(a, plane, x, y + 1);
    const Neighbours result = {clipped(left, brightest), clipped(right, brightest), clipped(up, brightest),
                               clipped(down, brightest)};
    return result;
}

HL_FUNCTION float squaredSlope(Neighbours n) {
    return power(minus(n.right, n.left)) + power(minus(n.down, n.up));
}

HL_FUNCTION float squaredSlopeOfModulus(Neighbours n) {
    return power(
        complexOf(sqrt(power(n.right)) - sqrt(power(n.left)), sqrt(power(n.down)) - sqrt(power(n.up))));
}

/// The weight sums the squared slope of the wave, which propagation conserves. The others sum fourth powers,
/// of the slopes of the clipped wave and of half its intensity.
HL_FUNCTION Tally tallySlopes(int x, int y, ScoreArgs a, HL_IN(Complex) plane) {
    const Neighbours n = neighboursOf(a, plane, x, y, a.brightest);
    const float energy = power(minus(scoredAt(a, plane, x + 1, y), scoredAt(a, plane, x - 1, y))) +
                         power(minus(scoredAt(a, plane, x, y + 1), scoredAt(a, plane, x, y - 1)));
    const float edge = squaredSlope(n);
    const float dark = 0.25f * power(complexOf(power(n.right) - power(n.left), power(n.down) - power(n.up)));
    return tallyOf(energy, edge * edge, dark * dark, 0.0f);
}

/// The first mean is the share of the edges that shows in the modulus: near 0 for a transparent object.
HL_FUNCTION Tally tallyDarkShare(int x, int y, ScoreArgs a, HL_IN(Complex) plane) {
    const Neighbours n = neighboursOf(a, plane, x, y, a.brightest);
    const float edge = squaredSlope(n);
    const float dark = squaredSlopeOfModulus(n);
    return tallyOf(edge * edge, dark * dark, 0.0f, 0.0f);
}

/// The first mean is the share of the squared slope that is the modulus's. It is about a half out of focus.
HL_FUNCTION Tally tallyModulusShare(int x, int y, ScoreArgs a, HL_IN(Complex) plane) {
    const Neighbours n = neighboursOf(a, plane, x, y, 1e15f);
    return tallyOf(squaredSlope(n), squaredSlopeOfModulus(n), 0.0f, 0.0f);
}

/// The first sum is of the eighth power of the clipped slope in the disk, so the sharpest edge dominates it.
HL_FUNCTION Tally tallyDiskEdges(int x, int y, ScoreArgs a, HL_IN(Complex) plane) {
    // The floor keeps the power out of the subnormal numbers, at which a processor is slow.
    const float edge = greater(squaredSlope(neighboursOf(a, plane, x, y, a.brightest)), 1e-9f);
    const float squared = edge * edge;
    const bool inside = power(complexOf((float)x - a.centreX, (float)y - a.centreY)) <= a.radius * a.radius;
    return tallyOf(0.0f, inside ? squared * squared : 0.0f, 0.0f, 0.0f);
}

HL_FUNCTION float modulusAt(ScoreArgs a, HL_IN(Complex) plane, int x, int y) {
    return sqrt(power(scoredAt(a, plane, x, y)));
}

/// The means of the size of the modulus's Sobel gradient, and of its square.
HL_FUNCTION Tally tallyGradient(int x, int y, ScoreArgs a, HL_IN(Complex) plane) {
    const float falling = modulusAt(a, plane, x + 1, y + 1) - modulusAt(a, plane, x - 1, y - 1);
    const float rising = modulusAt(a, plane, x + 1, y - 1) - modulusAt(a, plane, x - 1, y + 1);
    const float across = modulusAt(a, plane, x + 1, y) - modulusAt(a, plane, x - 1, y);
    const float down = modulusAt(a, plane, x, y + 1) - modulusAt(a, plane, x, y - 1);
    const float squared = power(complexOf(2.0f * across + falling + rising, 2.0f * down + falling - rising));
    return tallyOf(1.0f, sqrt(squared), squared, 0.0f);
}

/// The means of the modulus less the level, and of its square. The peak is the scattered wave's power.
HL_FUNCTION Tally tallyContrast(int x, int y, ScoreArgs a, HL_IN(Complex) plane) {
    const float change = modulusAt(a, plane, x, y) - a.level;
    return tallyOf(1.0f, change, change * change,
                   power(minus(scoredAt(a, plane, x, y), complexOf(a.level, 0.0f))));
}

/// Speckle is averaged over squares of twice this many pixels, which overlap by half.
#define HL_SPECKLE_STEP 4

typedef struct {
    int width, height; ///< Of the plane.
    int columns;
    float gain;
} SpeckleArgs;

/// Writes the root of the mean intensity, which shows a rough object's outline where its wave is only
/// speckle.
HL_FUNCTION void averageSpeckle(int column, int row, SpeckleArgs a, HL_IN(float) intensity,
                                HL_OUT(Complex) coarse) {
    float sum = 0.0f;
    for (int y = 0; y < 2 * HL_SPECKLE_STEP; ++y)
        for (int x = 0; x < 2 * HL_SPECKLE_STEP; ++x)
            sum += intensity[clampIndex(row * HL_SPECKLE_STEP + y, a.height) * a.width +
                             clampIndex(column * HL_SPECKLE_STEP + x, a.width)];
    coarse[row * a.columns + column] = complexOf(sqrt(sum) * a.gain / (2.0f * HL_SPECKLE_STEP), 0.0f);
}

HL_END_MATH
