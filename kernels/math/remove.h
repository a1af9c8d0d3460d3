// The `remove` clean, which fits an object to an in-line hologram; docs/optics.md gives the method.
// The model of the recorded amplitude is level * |1 + wave|, where the wave is the object's, at the sensor.
// It all happens in a window around the object. levels[n] holds the level before round n, as its first mean.
#pragma once

#include "kernels/math/complex.h"
#include "kernels/math/shape.h"
#include "kernels/math/tally.h"

HL_BEGIN_MATH

typedef struct {
    Shape shape;
    int frameWidth, frameHeight;
    int periodic;
    int left, top, width;                ///< The window, in the frame.
    int patchLeft, patchTop, patchWidth; ///< The shape and its surround, in the window.
    int round;
    float step, momentum;
    float
        caution; ///< What is weaker than this many times the power of the clutter is left to the neighbours.
} RemoveArgs;

/// The frame's pixel under a pixel of the window, or -1 where nothing was recorded.
HL_FUNCTION int recordedIndex(RemoveArgs a, int x, int y) {
    const int column = a.periodic ? wrapIndex(a.left + x, a.frameWidth) : a.left + x;
    const int row = a.periodic ? wrapIndex(a.top + y, a.frameHeight) : a.top + y;
    const bool recorded = column >= 0 && column < a.frameWidth && row >= 0 && row < a.frameHeight;
    return recorded ? row * a.frameWidth + column : -1;
}

HL_FUNCTION float levelBefore(HL_IN(Tally) levels, int round) {
    return greater(firstMean(levels[round]), 1e-6f);
}

/// Copies the recorded amplitude into the window, with -1 where there is none.
HL_FUNCTION void gatherAmplitude(int x, int y, RemoveArgs a, HL_IN(float) hologram, HL_OUT(float) amplitude) {
    const int index = recordedIndex(a, x, y);
    amplitude[y * a.width + x] = index < 0 ? -1.0f : sqrt(greater(hologram[index], 0.0f));
}

/// The first mean is the level to start from. Runs over the patch.
HL_FUNCTION Tally tallyAmplitude(int x, int y, RemoveArgs a, HL_IN(float) distances, HL_IN(float) amplitude) {
    const float value = amplitude[(a.patchTop + y) * a.width + a.patchLeft + x];
    const float weight = surroundWeight(a.shape, distances[y * a.patchWidth + x]) + 1e-9f;
    // Where nothing was recorded, the level that normalising aims at has the faintest of votes.
    return value < 0.0f ? tallyOf(1e-12f, 1e-12f, 0.0f, 0.0f) : tallyOf(weight, weight * value, 0.0f, 0.0f);
}

/// Replaces the wave by what the model misses, in the model's own phase. The first round has no wave yet.
/// Runs over the window.
HL_FUNCTION void amplitudeMisfit(int x, int y, RemoveArgs a, HL_IN(float) amplitude, HL_IN(Tally) levels,
                                 HL_OUT(Complex) wave) {
    const int index = y * a.width + x;
    const Complex model =
        a.round == 0 ? complexOf(1.0f, 0.0f) : complexOf(1.0f + wave[index].re, wave[index].im);
    const float misfit = amplitude[index] / sqrt(power(model) + 1e-12f) - levelBefore(levels, a.round);
    wave[index] = scaled(model, amplitude[index] < 0.0f ? 0.0f : misfit);
}

/// The first mean is the next level; the second is the power of what else lies there. Runs over the patch.
HL_FUNCTION Tally tallyMisfitSurround(int x, int y, RemoveArgs a, HL_IN(float) distances,
                                      HL_IN(Complex) misfit, HL_IN(Tally) levels) {
    const float weight = surroundWeight(a.shape, distances[y * a.patchWidth + x]) + 1e-9f;
    const Complex value = misfit[y * a.patchWidth + x];
    return tallyOf(weight, weight * (levelBefore(levels, a.round) + value.re), weight * power(value), 0.0f);
}

/// One step of the fit. `guess` leads `object` by the momentum, and both start from 0. Runs over the patch.
HL_FUNCTION void improveObject(int x, int y, RemoveArgs a, HL_IN(float) distances, HL_IN(Complex) misfit,
                               HL_IN(Tally) levels, HL_OUT(Complex) object, HL_OUT(Complex) guess) {
    const int index = y * a.patchWidth + x;
    const float level = levelBefore(levels, a.round + 1);
    const float offset = level - levelBefore(levels, a.round);
    const Complex change = scaled(minus(misfit[index], complexOf(offset, 0.0f)), a.step / level);
    const Complex moved = a.round == 0 ? change : plus(guess[index], change);
    // What is no stronger than the clutter around the shape belongs to the neighbours, and stays.
    const float clutter =
        a.caution * greater(secondMean(levels[a.round + 1]) - offset * offset, 0.0f) / (level * level);
    const float share = power(moved) / (power(moved) + clutter + 1e-20f);
    const bool inside = covers(a.shape, distances[y * a.patchWidth + x]);
    const Complex next = scaled(moved, inside ? share : 0.0f);
    guess[index] = a.round == 0 ? next : plus(next, scaled(minus(next, object[index]), a.momentum));
    object[index] = next;
}

/// Takes out the wave, its twin and its own intensity. Runs over the window.
HL_FUNCTION void subtractObject(int x, int y, RemoveArgs a, HL_IN(Complex) wave, HL_IN(Tally) levels,
                                HL_OUT(float) hologram) {
    const int index = recordedIndex(a, x, y);
    const float level = levelBefore(levels, a.round);
    const Complex value = wave[y * a.width + x];
    if (index >= 0)
        hologram[index] -= level * level * (2.0f * value.re + power(value));
}

HL_END_MATH
