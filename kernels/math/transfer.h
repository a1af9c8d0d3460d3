// The angular-spectrum transfer function, with the filters that share its symmetry.
#pragma once

#include "kernels/math/complex.h"

HL_BEGIN_MATH

/// Rays fade out between this fraction of the longest allowed shift and all of it.
#define HL_TAPER_START 0.8f

/// The most planes that are made at once.
#define HL_PLANES 16

typedef struct {
    int count;
    float sineStep;                     ///< The sine of a ray's angle, for each frequency bin.
    float squaredStep, squaredStepRest; ///< Its square, as the sum of two floats.
    float cycleStep;                    ///< Cycles per image width, for each bin.
    float reach; ///< A ray's sideways shift over the longest allowed, for each unit of tangent; 0 allows all.
} TransferAxis;

typedef struct {
    TransferAxis x, y;
    float turns;                   ///< z in wavelengths.
    float lowSquared, highSquared; ///< The band that passes, in cycles per image width.
    float gain;
} Transfer;

/// How far from frequency 0 a bin lies.
HL_FUNCTION int binDistance(int index, int count) {
    return 2 * index <= count ? index : count - index;
}

HL_FUNCTION float sineSquared(Transfer t, int binX, int binY) {
    return (float)(binX * binX) * t.x.squaredStep + (float)(binY * binY) * t.y.squaredStep;
}

/// Negative for an evanescent wave. It cancels for grazing rays, so the products are not rounded on the way.
HL_FUNCTION float cosineSquared(Transfer t, int binX, int binY) {
    const float x = (float)(binX * binX), y = (float)(binY * binY);
    return fma(-y, t.y.squaredStep, fma(-x, t.x.squaredStep, 1.0f)) -
           (x * t.x.squaredStepRest + y * t.y.squaredStepRest);
}

HL_FUNCTION float cyclesSquared(Transfer t, int binX, int binY) {
    const float x = (float)binX * t.x.cycleStep, y = (float)binY * t.y.cycleStep;
    return x * x + y * y;
}

HL_FUNCTION bool inBand(Transfer t, int binX, int binY) {
    const float cycles = cyclesSquared(t, binX, binY);
    return cycles >= t.lowSquared && cycles <= t.highSquared;
}

HL_FUNCTION float shiftTaper(TransferAxis axis, int bin, float secant) {
    return smoothRamp((1.0f - (float)bin * axis.sineStep * secant * axis.reach) *
                      (1.0f / (1.0f - HL_TAPER_START)));
}

/// Takes distances from frequency 0, since the function is even in both axes.
HL_FUNCTION Complex transferAt(Transfer t, int binX, int binY) {
    const float cosine2 = cosineSquared(t, binX, binY);
    const float cosine = sqrt(greater(cosine2, 1e-12f));
    // 1 - cosine, in a form that does not cancel: the carrier k z would swamp single precision.
    const float lag = sineSquared(t, binX, binY) / (1.0f + cosine);
    const float taper = t.x.reach + t.y.reach > 0.0f
                            ? shiftTaper(t.x, binX, 1.0f / cosine) * shiftTaper(t.y, binY, 1.0f / cosine)
                            : 1.0f;
    const float passes = inBand(t, binX, binY) ? t.gain : 0.0f;
    return scaled(phasor(t.turns * lag), cosine2 > 0.0f ? passes * taper : 0.0f);
}

HL_FUNCTION Complex transferred(Transfer t, int x, int y, HL_IN(Complex) spectrum) {
    return times(spectrum[y * t.x.count + x],
                 transferAt(t, binDistance(x, t.x.count), binDistance(y, t.y.count)));
}

HL_FUNCTION void applyTransfer(int x, int y, Transfer t, HL_IN(Complex) spectrum, HL_OUT(Complex) result) {
    result[y * t.x.count + x] = transferred(t, x, y, spectrum);
}

HL_FUNCTION void addTransferred(int x, int y, Transfer t, HL_IN(Complex) spectrum, HL_OUT(Complex) sum) {
    const int index = y * t.x.count + x;
    sum[index] = plus(sum[index], transferred(t, x, y, spectrum));
}

/// The region of a grid outside which a wave is 0, and where the region's values lie in their buffer.
typedef struct {
    int left, top, width, height;
    int offset, stride;
} PatchPlace;

HL_FUNCTION Complex patchValue(PatchPlace place, HL_IN(Complex) values, int x, int y) {
    const int column = x - place.left, row = y - place.top;
    if (column < 0 || column >= place.width || row < 0 || row >= place.height)
        return complexOf(0.0f, 0.0f);
    return values[place.offset + row * place.stride + column];
}

typedef struct {
    PatchPlace place;
    int gridWidth;
} EmbedArgs;

HL_FUNCTION void embedPatch(int x, int y, EmbedArgs a, HL_IN(Complex) values, HL_OUT(Complex) grid) {
    grid[y * a.gridWidth + x] = patchValue(a.place, values, x, y);
}

/// Sizes are those of the spectra as they are stored.
typedef struct {
    int width, height;
    int factor; ///< How many times longer the sides of the fine spectrum are.
} CropArgs;

HL_FUNCTION Complex lowFrequencyAt(int x, int y, CropArgs a, HL_IN(Complex) fine) {
    const int column = 2 * x <= a.width ? x : x + (a.factor - 1) * a.width;
    const int row = 2 * y <= a.height ? y : y + (a.factor - 1) * a.height;
    return fine[row * a.factor * a.width + column];
}

/// The spectrum of the same wave on a coarser grid, but for a constant factor. Runs over the result.
HL_FUNCTION void cropSpectrum(int x, int y, CropArgs a, HL_IN(Complex) fine, HL_OUT(Complex) coarse) {
    coarse[y * a.width + x] = lowFrequencyAt(x, y, a, fine);
}

HL_END_MATH
