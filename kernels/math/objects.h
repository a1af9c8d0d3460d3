// Finding objects and fitting their waves together; docs/objects.md gives the method. The light at the sensor
// is lighting * (1 + wave), where the wave is the sum of the objects' waves.
#pragma once

#include "kernels/math/pyramid.h"
#include "kernels/math/tally.h"
#include "kernels/math/transfer.h"

HL_BEGIN_MATH

typedef struct {
    int width, height;
    int hasTwin;       ///< The recording is an intensity. Otherwise it is a complex wave.
    int cell;          ///< The side of the squares that each have one value of the lighting.
    int columns, rows; ///< Of those squares.
    float feather;     ///< The misfit fades out over this many pixels at the edge, where a step would ring.
} SceneArgs;

HL_FUNCTION Complex lightOf(HL_IN(Complex) wave, int index) {
    return complexOf(1.0f + wave[index].re, wave[index].im);
}

/// The recorded power of each cell over the model's. Runs over the cells.
HL_FUNCTION void compareCells(int column, int row, SceneArgs a, HL_IN(float) recorded, HL_IN(Complex) wave,
                              HL_OUT(float) ratios) {
    float seen = 0.0f, modelled = 1e-9f;
    for (int y = row * a.cell; y < (row + 1) * a.cell && y < a.height; ++y) {
        for (int x = column * a.cell; x < (column + 1) * a.cell && x < a.width; ++x) {
            const int index = y * a.width + x;
            seen += a.hasTwin ? recorded[index] : power(loadWave(recorded, 1, index));
            modelled += power(lightOf(wave, index));
        }
    }
    ratios[row * a.columns + column] = seen / modelled;
}

/// Divides a recording by its lighting, whose inverse amplitude is given for each cell. An intensity becomes
/// an amplitude.
HL_FUNCTION void evenLighting(int x, int y, SceneArgs a, HL_IN(float) recorded, HL_IN(float) gains,
                              HL_OUT(float) evened) {
    const float u = ((float)x + 0.5f) / (float)a.cell - 0.5f, v = ((float)y + 0.5f) / (float)a.cell - 0.5f;
    const int left = clampIndex((int)u, a.columns), right = clampIndex(left + 1, a.columns);
    const int top = clampIndex((int)v, a.rows), bottom = clampIndex(top + 1, a.rows);
    const float across = u - (float)left, down = v - (float)top;
    const float gain =
        (1.0f - down) *
            ((1.0f - across) * gains[top * a.columns + left] + across * gains[top * a.columns + right]) +
        down *
            ((1.0f - across) * gains[bottom * a.columns + left] + across * gains[bottom * a.columns + right]);
    const int index = y * a.width + x;
    if (a.hasTwin)
        evened[index] = gain * sqrt(greater(recorded[index], 0.0f));
    else
        storeWave(evened, 1, index, scaled(loadWave(recorded, 1, index), gain));
}

HL_FUNCTION float edgeFade(SceneArgs a, int x, int y) {
    return smoothRamp(lesser((float)(x + 1), (float)(a.width - x)) / a.feather) *
           smoothRamp(lesser((float)(y + 1), (float)(a.height - y)) / a.feather);
}

/// What the model misses. An amplitude is given the model's own phase.
HL_FUNCTION void takeMisfit(int x, int y, SceneArgs a, HL_IN(float) evened, HL_IN(Complex) wave,
                            HL_OUT(Complex) misfit) {
    const int index = y * a.width + x;
    const Complex light = lightOf(wave, index);
    const Complex missed = a.hasTwin ? scaled(light, evened[index] / sqrt(power(light) + 1e-6f) - 1.0f)
                                     : minus(loadWave(evened, 1, index), light);
    const Complex faded = scaled(missed, edgeFade(a, x, y));
    misfit[index].re = faded.re;
    misfit[index].im = faded.im;
}

typedef struct {
    int width, height;
    int offset; ///< Where the object starts in the buffers that all objects share.
    float step, momentum;
    float contrast;  ///< The usual modulus of its wave. What is this strong is hardly shrunk.
    float brightest; ///< The most light that it can pass.
} BodyArgs;

HL_FUNCTION Complex steppedAt(BodyArgs a, HL_IN(Complex) guess, HL_IN(Complex) misfit, int x, int y) {
    const int index = clampIndex(y, a.height) * a.width + clampIndex(x, a.width);
    return complexOf(guess[a.offset + index].re + a.step * misfit[index].re,
                     guess[a.offset + index].im + a.step * misfit[index].im);
}

/// One step of the fit, for one object. Faint stretches of its wave are shrunk by their penalty, which drives
/// out the twin: that is spread thin, where an object is compact. The guess leads the object by the momentum,
/// and `change` is what must be added to it.
HL_FUNCTION void improveBody(int x, int y, BodyArgs a, HL_IN(float) penalties, HL_IN(Complex) guess,
                             HL_IN(Complex) misfit, HL_OUT(Complex) object, HL_OUT(Complex) change) {
    const int index = a.offset + y * a.width + x;
    const Complex stepped = steppedAt(a, guess, misfit, x, y), one = complexOf(1.0f, 0.0f);
    const float around =
        power(steppedAt(a, guess, misfit, x - 1, y)) + power(steppedAt(a, guess, misfit, x + 1, y)) +
        power(steppedAt(a, guess, misfit, x, y - 1)) + power(steppedAt(a, guess, misfit, x, y + 1));
    const float strength = sqrt((2.0f * power(stepped) + around) / 6.0f) / a.contrast + 1e-6f;
    const float kept =
        greater(1.0f - a.step * penalties[index] / (strength * (1.0f + 4.0f * strength)), 0.0f);
    const Complex next = scaled(minus(clipped(plus(one, stepped), a.brightest), one), kept);
    change[index] = minus(plus(next, scaled(minus(next, object[index]), a.momentum)), guess[index]);
    object[index] = next;
}

/// The weight is what the shrinking of improveBody charges for a wave of contrast 1, for each unit of
/// penalty.
HL_FUNCTION Tally tallyPenalty(int x, int y, BodyArgs a, HL_IN(Complex) object) {
    const float modulus = sqrt(power(complexOf(object[y * a.width + x].re, object[y * a.width + x].im)));
    return tallyOf(0.25f * 2.302585f * log10(1.0f + 4.0f * modulus), 0.0f, 0.0f, 0.0f);
}

/// What a trial object's wave leaves of a scene's misfit. The weight is the change of the power.
HL_FUNCTION Tally takeTrialMisfit(int x, int y, BlockArgs a, HL_IN(Complex) misfit, HL_IN(Complex) wave,
                                  HL_OUT(Complex) left) {
    const int index = y * a.targetWidth + x;
    const Complex light = lightOf(wave, index);
    const float before = misfit[a.source + y * a.sourceWidth + x].re, modulus = sqrt(power(light) + 1e-6f);
    const float after = 1.0f + before - modulus;
    left[index].re = light.re * after / modulus;
    left[index].im = light.im * after / modulus;
    return tallyOf(after * after - before * before, 0.0f, 0.0f, 0.0f);
}

typedef struct {
    int width, height; ///< Of the spectrum, as it is stored.
    float sigma;
} SmoothingArgs;

HL_FUNCTION void smoothSpectrum(int x, int y, SmoothingArgs a, HL_OUT(Complex) spectrum) {
    const float u = (float)binDistance(x, a.width) / (float)a.width;
    const float v = (float)binDistance(y, a.height) / (float)a.height;
    // The eighth power of this is close to a Gaussian, and needs no exponential.
    const float root = greater(1.0f - 0.25f * HL_PI * HL_PI * a.sigma * a.sigma * (u * u + v * v), 0.0f);
    const float gain = root * root * root * root;
    spectrum[y * a.width + x].re *= gain * gain;
    spectrum[y * a.width + x].im *= gain * gain;
}

typedef struct {
    int width, height; ///< Of the pixels that are rated. The plane has one more on each side.
    int plane;         ///< Plane 0 starts afresh.
    int cell;          ///< The side of the squares that each give one edge.
    int offset;        ///< Of the plane in its stack.
    float gain;        ///< It makes the slopes of different planes comparable.
} EdgeArgs;

HL_FUNCTION float squaredStepAt(EdgeArgs a, HL_IN(Complex) plane, int x, int y) {
    const int row = a.width + 2, at = (y + 1) * row + x + 1;
    return power(complexOf(plane[at + 1].re - plane[at - 1].re, plane[at + 1].im - plane[at - 1].im)) +
           power(complexOf(plane[at + row].re - plane[at - row].re, plane[at + row].im - plane[at - row].im));
}

/// Keeps the steepest slope that each pixel has had, and its plane.
HL_FUNCTION void keepSteepest(int x, int y, EdgeArgs a, HL_IN(Complex) plane, HL_OUT(float) steepest,
                              HL_OUT(int) planes) {
    const int index = y * a.width + x;
    const float step = a.gain * a.gain * squaredStepAt(a, plane + a.offset, x, y), best = steepest[index];
    const int bestPlane = planes[index];
    const bool wins = step > (a.plane == 0 ? -1.0f : best);
    steepest[index] = wins ? step : best;
    planes[index] = wins ? a.plane : bestPlane;
}

typedef struct {
    float step; ///< The change of the wave over two pixels.
    int x, y, plane;
} CellEdge;

/// The steepest pixel of each cell. Runs over the cells.
HL_FUNCTION void pickEdges(int column, int row, EdgeArgs a, HL_IN(float) steepest, HL_IN(int) planes,
                           HL_OUT(CellEdge) edges) {
    int best = row * a.cell * a.width + column * a.cell;
    for (int y = row * a.cell; y < (row + 1) * a.cell && y < a.height; ++y)
        for (int x = column * a.cell; x < (column + 1) * a.cell && x < a.width; ++x)
            best = steepest[y * a.width + x] > steepest[best] ? y * a.width + x : best;
    const CellEdge edge = {sqrt(steepest[best]), best % a.width, best / a.width, planes[best]};
    edges[row * ((a.width + a.cell - 1) / a.cell) + column] = edge;
}

HL_FUNCTION float dimmedAt(HL_IN(Complex) plane, int index) {
    return lesser(power(lightOf(plane, index)), 1.0f);
}

/// The second sum is the fourth power of the slope of the intensity, where that is below the lighting's. It
/// marks the outline of a thick object, whose inside is sharp in many planes.
HL_FUNCTION Tally tallyDarkEdges(int x, int y, EdgeArgs a, HL_IN(float) chosen, HL_IN(Complex) plane) {
    const int row = a.width + 2, at = (y + 1) * row + x + 1;
    const float square =
        chosen[y * a.width + x] * power(complexOf(dimmedAt(plane, at + 1) - dimmedAt(plane, at - 1),
                                                  dimmedAt(plane, at + row) - dimmedAt(plane, at - row)));
    return tallyOf(0.0f, 0.0f, square * square, 0.0f);
}

/// The sums of the slope's first, second and fourth power, over the chosen pixels. Propagation conserves the
/// second. In focus the slope is gathered into edges, which lowers the first and raises the fourth.
HL_FUNCTION Tally tallyOwnEdges(int x, int y, EdgeArgs a, HL_IN(float) chosen, HL_IN(Complex) plane) {
    const float square = chosen[y * a.width + x] * squaredStepAt(a, plane, x, y);
    return tallyOf(sqrt(square), square, square * square, 0.0f);
}

HL_END_MATH
