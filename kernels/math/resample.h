// Interpolates a wave at other places: on square pixels, or on another map of a point source's rays.
#pragma once

#include "kernels/math/projection.h"

HL_BEGIN_MATH

/// The interpolation takes this many pixels along each axis.
#define HL_TAPS 8

enum Bend {
    BendNone,
    BendToSphere, ///< The source is a flat picture, and the result is the stereographic map of its rays.
    BendToFlat    ///< The reverse of that.
};

typedef struct {
    int start, count; ///< The pixels that the source's buffer holds.
    int resultStart;  ///< The first pixel of the result.
    float middle;     ///< The pixel that stays in its place.
    float step;       ///< How many of the source's pixels one of the result's spans, at the middle.
    float slope;      ///< The angle that a pixel at the middle spans, seen from the point source.
} ResampleAxis;

typedef struct {
    ResampleAxis x, y;
    int bend;
    int isComplex;
    int width; ///< Of the result.
    int projection;
} ResampleArgs;

/// How much further from the middle a pixel of the result lies in the source.
HL_FUNCTION float bentScale(int bend, float squaredSlope) {
    if (bend == BendToSphere)
        return 1.0f / greater(1.0f - 0.25f * squaredSlope, 0.01f);
    return bend == BendToFlat ? 2.0f / (1.0f + sqrt(1.0f + squaredSlope)) : 1.0f;
}

/// A windowed sinc. The sine that all the taps share is left out, since the weights are divided by their sum.
HL_FUNCTION float tapWeight(int tap, float fraction) {
    const int offset = tap - (HL_TAPS / 2 - 1);
    const float distance = (float)offset - greater(fraction, 1e-7f);
    const float window = 1.0f - distance * distance * (4.0f / (float)(HL_TAPS * HL_TAPS));
    return (float)(1 - 2 * (tap & 1)) * window * window * window / distance;
}

/// The place lies inside the source's buffer.
HL_FUNCTION Complex interpolated(ResampleArgs a, HL_IN(float) source, float x, float y) {
    const int column = (int)x, row = (int)y;
    float across[HL_TAPS];
    float sumAcross = 0.0f, sumDown = 0.0f;
    for (int tap = 0; tap < HL_TAPS; ++tap) {
        across[tap] = tapWeight(tap, x - (float)column);
        sumAcross += across[tap];
    }
    Complex sum = complexOf(0.0f, 0.0f);
    for (int line = 0; line < HL_TAPS; ++line) {
        const int start = clampIndex(row + line - (HL_TAPS / 2 - 1), a.y.count) * a.x.count;
        Complex along = complexOf(0.0f, 0.0f);
        for (int tap = 0; tap < HL_TAPS; ++tap) {
            const int index = start + clampIndex(column + tap - (HL_TAPS / 2 - 1), a.x.count);
            along = plus(along, scaled(loadWave(source, a.isComplex, index), across[tap]));
        }
        const float down = tapWeight(line, y - (float)row);
        sum = plus(sum, scaled(along, down / sumAcross));
        sumDown += down;
    }
    return scaled(sum, 1.0f / sumDown);
}

/// The mean of the source within 8 pixels of a place.
HL_FUNCTION Complex levelAround(ResampleArgs a, HL_IN(float) source, int x, int y) {
    const int reach = 8;
    const int left = clampIndex(x - reach, a.x.count), right = clampIndex(x + reach, a.x.count);
    const int top = clampIndex(y - reach, a.y.count), bottom = clampIndex(y + reach, a.y.count);
    Complex sum = complexOf(0.0f, 0.0f);
    for (int row = top; row <= bottom; ++row)
        for (int column = left; column <= right; ++column)
            sum = plus(sum, loadWave(source, a.isComplex, row * a.x.count + column));
    return scaled(sum, 1.0f / (float)((right - left + 1) * (bottom - top + 1)));
}

/// Past the source's edge, its fringes die out as they do in the padding. Runs over the result.
HL_FUNCTION void resampleWave(int x, int y, ResampleArgs a, HL_IN(float) source, HL_OUT(float) values) {
    const float fringeLength = 12.0f;
    const float dx = (float)(a.x.resultStart + x) - a.x.middle,
                dy = (float)(a.y.resultStart + y) - a.y.middle;
    const float slopeX = dx * a.x.slope, slopeY = dy * a.y.slope;
    const float scale = bentScale(a.bend, slopeX * slopeX + slopeY * slopeY);
    const float u = a.x.middle + dx * scale * a.x.step - (float)a.x.start;
    const float v = a.y.middle + dy * scale * a.y.step - (float)a.y.start;
    const float insideU = lesser(greater(u, 0.0f), (float)(a.x.count - 1));
    const float insideV = lesser(greater(v, 0.0f), (float)(a.y.count - 1));
    const float beyond = fabs(u - insideU) + fabs(v - insideV);
    Complex value = interpolated(a, source, insideU, insideV);
    if (beyond > 0.0f)
        value = blend(value, levelAround(a, source, (int)insideU, (int)insideV),
                      smoothRamp(beyond / fringeLength));
    storeProjected(values, a.projection, y * a.width + x, value);
}

HL_END_MATH
