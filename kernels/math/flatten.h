// What the fit of a background reads from a plane, and the polynomial that is then taken out.
#pragma once

#include "kernels/math/complex.h"

HL_BEGIN_MATH

/// One more than the highest order.
#define HL_POWERS 7

/// In turns, over u and v from -1 to 1. Entry j * HL_POWERS + i belongs to u^i v^j.
typedef struct {
    int width, height;
    int columns, rows; ///< Of the cells that the plane is cut into.
    float terms[HL_POWERS * HL_POWERS];
} SurfaceArgs;

HL_FUNCTION float surfaceTurnsAt(SurfaceArgs a, int x, int y) {
    const float u = (float)(2 * x + 1) / (float)a.width - 1.0f,
                v = (float)(2 * y + 1) / (float)a.height - 1.0f;
    float turns = 0.0f;
    for (int j = HL_POWERS - 1; j >= 0; --j) {
        float alongRow = 0.0f;
        for (int i = HL_POWERS - 1; i >= 0; --i)
            alongRow = alongRow * u + a.terms[j * HL_POWERS + i];
        turns = turns * v + alongRow;
    }
    return turns;
}

HL_FUNCTION Complex flattenedAt(SurfaceArgs a, HL_IN(Complex) plane, int x, int y) {
    return times(plane[y * a.width + x], phasor(-surfaceTurnsAt(a, x, y)));
}

HL_FUNCTION void flattenPlane(int x, int y, SurfaceArgs a, HL_OUT(Complex) plane) {
    plane[y * a.width + x] = flattenedAt(a, plane, x, y);
}

/// The pixel that is sample `index` of 8 across a cell, evenly about its middle.
HL_FUNCTION int cellSample(int cell, int index, int cells, int length) {
    return (16 * cell + 2 * index + 1) * length / (16 * cells);
}

/// Two for each cell: the mean steps to the right and down, whose angles are the slopes of the phase.
HL_FUNCTION void averageSteps(int column, int row, SurfaceArgs a, HL_IN(Complex) plane,
                              HL_OUT(Complex) steps) {
    Complex across = complexOf(0.0f, 0.0f), down = across;
    for (int sample = 0; sample < 64; ++sample) {
        const int x = cellSample(column, sample % 8, a.columns, a.width),
                  y = cellSample(row, sample / 8, a.rows, a.height);
        const Complex left = plane[y * a.width + clampIndex(x - 1, a.width)],
                      up = plane[clampIndex(y - 1, a.height) * a.width + x];
        across = plus(across, times(plane[y * a.width + x], conjugate(left)));
        down = plus(down, times(plane[y * a.width + x], conjugate(up)));
    }
    steps[2 * (row * a.columns + column)] = scaled(across, 1.0f / 64.0f);
    steps[2 * (row * a.columns + column) + 1] = scaled(down, 1.0f / 64.0f);
}

/// The mean wave of each cell, less the polynomial.
HL_FUNCTION void averageFlattened(int column, int row, SurfaceArgs a, HL_IN(Complex) plane,
                                  HL_OUT(Complex) means) {
    Complex sum = complexOf(0.0f, 0.0f);
    for (int sample = 0; sample < 64; ++sample)
        sum = plus(sum, flattenedAt(a, plane, cellSample(column, sample % 8, a.columns, a.width),
                                    cellSample(row, sample / 8, a.rows, a.height)));
    means[row * a.columns + column] = scaled(sum, 1.0f / 64.0f);
}

HL_END_MATH
