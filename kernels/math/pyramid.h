// Halves and doubles the sampling of a wave, one axis at a time, and moves windows of it. Pixel n of a coarse
// grid lies on pixel 2n of the finer one.
#pragma once

#include "kernels/math/complex.h"

HL_BEGIN_MATH

/// The value midway between two samples, from the sums of the pairs that lie ever further from it. These are
/// the weights of a Lanczos window with four lobes.
HL_FUNCTION float midway(float first, float second, float third, float fourth) {
    return 0.6189f * first - 0.1660f * second + 0.0598f * third - 0.0127f * fourth;
}

/// The kernels see a wave as rows of floats, and a complex pixel as two of them.
typedef struct {
    int length; ///< Of the source along the axis, in pixels. Its ends are repeated.
    int stride; ///< The floats from one of the source's rows to the next.
    int targetStride;
    int floats; ///< In a pixel.
    int adds;   ///< The target keeps what it held.
    int offset; ///< The float at which the finer of the two starts.
} PyramidArgs;

/// Between the samples `before` and `before + gap`, where samples lie `step` floats apart.
HL_FUNCTION float midwayAfter(PyramidArgs a, HL_IN(float) line, int step, int before, int gap) {
    return midway(line[clampIndex(before, a.length) * step] + line[clampIndex(before + gap, a.length) * step],
                  line[clampIndex(before - gap, a.length) * step] +
                      line[clampIndex(before + 2 * gap, a.length) * step],
                  line[clampIndex(before - 2 * gap, a.length) * step] +
                      line[clampIndex(before + 3 * gap, a.length) * step],
                  line[clampIndex(before - 3 * gap, a.length) * step] +
                      line[clampIndex(before + 4 * gap, a.length) * step]);
}

HL_FUNCTION float halvedAt(PyramidArgs a, HL_IN(float) line, int step, int at) {
    return 0.5f * (line[clampIndex(2 * at, a.length) * step] + midwayAfter(a, line, step, 2 * at - 1, 2));
}

HL_FUNCTION float doubledAt(PyramidArgs a, HL_IN(float) line, int step, int at) {
    return at % 2 == 0 ? line[at / 2 * step] : midwayAfter(a, line, step, at / 2, 1);
}

// These four run over the floats of the target.

HL_FUNCTION void halveColumns(int x, int y, PyramidArgs a, HL_IN(float) source, HL_OUT(float) target) {
    target[y * a.targetStride + x] = halvedAt(a, source + a.offset + x, a.stride, y);
}

HL_FUNCTION void halveRows(int x, int y, PyramidArgs a, HL_IN(float) source, HL_OUT(float) target) {
    const int shift = a.floats - 1;
    target[y * a.targetStride + x] = halvedAt(a, source + y * a.stride + (x & shift), a.floats, x >> shift);
}

HL_FUNCTION void doubleRows(int x, int y, PyramidArgs a, HL_IN(float) source, HL_OUT(float) target) {
    const int shift = a.floats - 1;
    target[y * a.targetStride + x] = doubledAt(a, source + y * a.stride + (x & shift), a.floats, x >> shift);
}

HL_FUNCTION void doubleColumns(int x, int y, PyramidArgs a, HL_IN(float) source, HL_OUT(float) target) {
    const int index = a.offset + y * a.targetStride + x;
    target[index] = doubledAt(a, source + x, a.stride, y) + (a.adds ? target[index] : 0.0f);
}

/// Where a rectangle starts in each of two buffers, and their widths.
typedef struct {
    int source, sourceWidth;
    int target, targetWidth;
} BlockArgs;

HL_FUNCTION void addBlock(int x, int y, BlockArgs a, HL_IN(Complex) source, HL_OUT(Complex) target) {
    const int from = a.source + y * a.sourceWidth + x, to = a.target + y * a.targetWidth + x;
    target[to].re += source[from].re;
    target[to].im += source[from].im;
}

HL_END_MATH
