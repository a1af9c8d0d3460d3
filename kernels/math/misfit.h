// What a model leaves of a hologram, and the search of that for objects with a matched filter.
#pragma once

#include "kernels/math/scatterers.h"
#include "kernels/math/tally.h"
#include "kernels/math/transfer.h"

HL_BEGIN_MATH

/// Sizes are those of the spectra as they are stored.
typedef struct {
    int width, height;
    int factor;    ///< How many times longer the sides of the fine spectrum are.
    float flatten; ///< The sigma of a Gaussian high-pass, in coarse pixels.
} CoarsenArgs;

/// The spectrum of a hologram's contrast on a coarser grid, without uneven lighting. Runs over the result.
HL_FUNCTION void coarsenSpectrum(int x, int y, CoarsenArgs a, HL_IN(Complex) fine, HL_OUT(Complex) coarse) {
    const CropArgs crop = {a.width, a.height, a.factor};
    const float u = (float)binDistance(x, a.width) / (float)a.width;
    const float v = (float)binDistance(y, a.height) / (float)a.height;
    const float decay = -2.0f * HL_PI * HL_PI * a.flatten * a.flatten * (u * u + v * v);
    const float gain = fine[0].re > 0.0f ? (float)a.width * (float)a.height / fine[0].re : 0.0f;
    coarse[y * a.width + x] =
        scaled(lowFrequencyAt(x, y, crop, fine), gain * (1.0f - exp(greater(decay, -30.0f))));
}

typedef struct {
    int width, height, gridWidth;
    float
        feather; ///< The misfit fades out over this many pixels at the frame's edge, where a step would ring.
} MisfitArgs;

/// Takes out a scattered wave, its twin and its own intensity. Runs over the frame, and writes into a grid.
HL_FUNCTION void subtractWave(int x, int y, MisfitArgs a, HL_IN(float) contrast, HL_IN(Complex) wave,
                              HL_OUT(float) misfit) {
    const Complex scattered = complexOf(wave[y * a.width + x].re, wave[y * a.width + x].im);
    const float fade = smoothRamp(lesser((float)(x + 1), (float)(a.width - x)) / a.feather) *
                       smoothRamp(lesser((float)(y + 1), (float)(a.height - y)) / a.feather);
    misfit[y * a.gridWidth + x] = fade * (contrast[y * a.width + x] - 2.0f * scattered.re - power(scattered));
}

typedef struct {
    int rays, run;
    float sigma, gain;
} MatchArgs;

HL_FUNCTION float blobSpectrum(Ray ray, float sigma) {
    return exp(greater(-2.0f * HL_PI * HL_PI * sigma * sigma * (ray.u * ray.u + ray.v * ray.v), -20.0f));
}

/// Correlates a real misfit with a Gaussian blob. Runs over the rays.
HL_FUNCTION void matchBlob(int x, int y, MatchArgs a, HL_IN(Ray) rays, HL_IN(Complex) misfit,
                           HL_OUT(Complex) matched) {
    if (y * a.run + x >= a.rays)
        return;
    const Ray ray = rays[y * a.run + x];
    const Complex value = scaled(misfit[ray.index], a.gain * ray.weight * blobSpectrum(ray, a.sigma));
    matched[ray.index] = value;
    matched[ray.opposite] = complexOf(value.re, -value.im);
}

typedef struct {
    int width, height;
    int plane;     ///< Plane 0 starts afresh.
    int cell;      ///< The side of the squares that each give one peak.
    int planes;    ///< In a stack, which starts with `plane`.
    int firstPeak; ///< Where the peaks start in their buffer.
} ClearestArgs;

HL_FUNCTION void keepIfClearer(int index, ClearestArgs a, Complex value, int plane, HL_OUT(Complex) clearest,
                               HL_OUT(int) planes) {
    const Complex best = complexOf(clearest[index].re, clearest[index].im);
    const int bestPlane = planes[index];
    const bool wins = power(value) > (a.plane == 0 ? -1.0f : power(best));
    clearest[index].re = wins ? value.re : best.re;
    clearest[index].im = wins ? value.im : best.im;
    planes[index] = wins ? plane : bestPlane;
}

/// Keeps the largest value that each pixel has had, and its plane.
HL_FUNCTION void keepClearest(int x, int y, ClearestArgs a, HL_IN(Complex) plane, HL_OUT(Complex) clearest,
                              HL_OUT(int) planes) {
    const int index = y * a.width + x;
    keepIfClearer(index, a, complexOf(plane[index].re, plane[index].im), a.plane, clearest, planes);
}

/// The same for a stack. Its loop saves a GPU many launches, but would keep the CPU from vectorising.
HL_FUNCTION void keepClearestOfStack(int x, int y, ClearestArgs a, HL_IN(Complex) stack,
                                     HL_OUT(Complex) clearest, HL_OUT(int) planes) {
    const int index = y * a.width + x;
    Complex best = stack[index];
    int bestPlane = 0;
    for (int plane = 1; plane < a.planes; ++plane) {
        const Complex value = stack[plane * a.width * a.height + index];
        bestPlane = power(value) > power(best) ? plane : bestPlane;
        best = power(value) > power(best) ? value : best;
    }
    keepIfClearer(index, a, best, a.plane + bestPlane, clearest, planes);
}

/// The mean root of the modulus, on which a few bright objects have little effect. Runs over the frame.
HL_FUNCTION Tally tallySpeckle(int x, int y, ClearestArgs a, HL_IN(Complex) plane) {
    const Complex value = complexOf(plane[y * a.width + x].re, plane[y * a.width + x].im);
    return tallyOf(1.0f, sqrt(sqrt(power(value))), 0.0f, 0.0f);
}

typedef struct {
    float re, im;
    int x, y, plane;
} CellPeak;

/// The clearest pixel of each cell; its value is 0 if a neighbour beats it. Runs over the cells.
HL_FUNCTION void pickPeaks(int x, int y, ClearestArgs a, HL_IN(Complex) clearest, HL_IN(int) planes,
                           HL_OUT(CellPeak) peaks) {
    int bestX = x * a.cell, bestY = y * a.cell;
    float best = 0.0f;
    for (int row = y * a.cell; row < (y + 1) * a.cell && row < a.height; ++row) {
        for (int column = x * a.cell; column < (x + 1) * a.cell && column < a.width; ++column) {
            if (power(clearest[row * a.width + column]) > best) {
                best = power(clearest[row * a.width + column]);
                bestX = column;
                bestY = row;
            }
        }
    }
    Complex value = clearest[bestY * a.width + bestX];
    for (int row = bestY - 1; row <= bestY + 1; ++row)
        for (int column = bestX - 1; column <= bestX + 1; ++column)
            if (power(clearest[wrapIndex(row, a.height) * a.width + wrapIndex(column, a.width)]) >
                best * 1.00001f)
                value = complexOf(0.0f, 0.0f);
    const CellPeak peak = {value.re, value.im, bestX, bestY, planes[bestY * a.width + bestX]};
    peaks[a.firstPeak + y * ((a.width + a.cell - 1) / a.cell) + x] = peak;
}

HL_END_MATH
