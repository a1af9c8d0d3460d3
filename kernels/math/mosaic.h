// Fills the pixels of a colour mosaic that the laser does not light, from those that it does.
#pragma once

#include "kernels/math/normalise.h"

HL_BEGIN_MATH

/// Each side is at least 4 pixels long.
typedef struct {
    int width, height;
    int isComplex;
    int unlitSites;
} MosaicArgs;

/// A reflection at the edges keeps a pixel's colour.
HL_FUNCTION int reflectedSite(int index, int length) {
    return index < 0 ? -index : index >= length ? 2 * (length - 1) - index : index;
}

/// Of the four neighbours at -3, -1, 1 and 3, for a cubic through them.
HL_FUNCTION float cubicWeight(int offset) {
    return offset == -1 || offset == 1 ? 0.5625f : -0.0625f;
}

HL_FUNCTION Complex cubicAlong(int x, int y, int stepX, int stepY, MosaicArgs a, HL_IN(float) wave) {
    Complex sum = complexOf(0.0f, 0.0f);
    for (int offset = -3; offset <= 3; offset += 2) {
        const int index = reflectedSite(y + offset * stepY, a.height) * a.width +
                          reflectedSite(x + offset * stepX, a.width);
        sum = plus(sum, scaled(loadWave(wave, a.isComplex, index), cubicWeight(offset)));
    }
    return sum;
}

/// It works in place, since it reads only lit pixels and writes only the others.
HL_FUNCTION void fillUnlitSites(int x, int y, MosaicArgs a, HL_OUT(float) wave) {
    if (isLitSite(x, y, a.unlitSites))
        return;
    const bool isLitBeside = isLitSite(x + 1, y, a.unlitSites),
               isLitBelow = isLitSite(x, y + 1, a.unlitSites);
    const float share = isLitBeside && isLitBelow ? 0.5f : 1.0f;
    Complex value = complexOf(0.0f, 0.0f);
    if (isLitBeside)
        value = scaled(cubicAlong(x, y, 1, 0, a, wave), share);
    if (isLitBelow)
        value = plus(value, scaled(cubicAlong(x, y, 0, 1, a, wave), share));
    if (!isLitBeside && !isLitBelow)
        for (int offset = -3; offset <= 3; offset += 2)
            value = plus(value, scaled(cubicAlong(x, reflectedSite(y + offset, a.height), 1, 0, a, wave),
                                       cubicWeight(offset)));
    storeWave(wave, a.isComplex, y * a.width + x, value);
}

HL_END_MATH
