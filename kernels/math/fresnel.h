// The Fresnel transform: a chirp, one FFT, and another chirp.
// A wave that is ready for the transform has its middle pixel at the grid's origin, and wraps around from
// there.
#pragma once

#include "kernels/math/projection.h"

HL_BEGIN_MATH

typedef struct {
    int count;
    int middleBefore, middleAfter; ///< The pixel on the optical axis, in the input and in the result.
    float turnsBefore, turnsAfter; ///< The phase of each chirp, for each squared pixel.
    int step;                      ///< The distance between neighbouring bins in the spectrum's buffer.
} FresnelAxis;

typedef struct {
    FresnelAxis x, y;
    int direction; ///< The bin that holds a pixel is this many times the pixel's offset from the middle.
    float gainRe, gainIm;
    int left, top, width; ///< The region shown.
    int projection;
} FresnelArgs;

typedef struct {
    int width, height;
    int gridWidth, gridHeight;
    int isComplex;
} CentringArgs;

/// The offset of an index from the middle, the short way round a periodic axis.
HL_FUNCTION int offsetFrom(int middle, int index, int count) {
    return wrapIndex(index - middle + count / 2, count) - count / 2;
}

/// Copies a wave into a cleared grid, with its middle at the origin. Runs over the wave.
HL_FUNCTION void centreWave(int x, int y, CentringArgs a, HL_IN(float) wave, HL_OUT(Complex) grid) {
    const int u = wrapIndex(x - a.width / 2, a.gridWidth), v = wrapIndex(y - a.height / 2, a.gridHeight);
    grid[v * a.gridWidth + u] = loadWave(wave, a.isComplex, y * a.width + x);
}

/// Runs over the grid.
HL_FUNCTION void chirpBefore(int x, int y, FresnelArgs a, HL_IN(Complex) wave, HL_OUT(Complex) chirped) {
    const int u = wrapIndex(x + a.x.middleBefore, a.x.count), v = wrapIndex(y + a.y.middleBefore, a.y.count);
    const int dx = offsetFrom(0, x, a.x.count), dy = offsetFrom(0, y, a.y.count);
    const float turns = a.x.turnsBefore * (float)(dx * dx) + a.y.turnsBefore * (float)(dy * dy);
    chirped[y * a.x.count + x] = times(wave[v * a.x.count + u], phasor(turns));
}

HL_FUNCTION Complex chirpedBin(FresnelArgs a, HL_IN(Complex) spectrum, int x, int y) {
    const int dx = offsetFrom(a.x.middleAfter, x, a.x.count), dy = offsetFrom(a.y.middleAfter, y, a.y.count);
    const Complex bin = spectrum[wrapIndex(a.direction * dx, a.x.count) * a.x.step +
                                 wrapIndex(a.direction * dy, a.y.count) * a.y.step];
    const float turns = a.x.turnsAfter * (float)(dx * dx) + a.y.turnsAfter * (float)(dy * dy);
    return times(times(bin, complexOf(a.gainRe, a.gainIm)), phasor(turns));
}

/// Runs over the region.
HL_FUNCTION void chirpAfter(int x, int y, FresnelArgs a, HL_IN(Complex) spectrum, HL_OUT(float) values) {
    storeProjected(values, a.projection, y * a.width + x, chirpedBin(a, spectrum, a.left + x, a.top + y));
}

/// Runs over the grid.
HL_FUNCTION void addChirped(int x, int y, FresnelArgs a, HL_IN(Complex) spectrum, HL_OUT(Complex) sum) {
    sum[y * a.x.count + x] = plus(sum[y * a.x.count + x], chirpedBin(a, spectrum, x, y));
}

HL_END_MATH
