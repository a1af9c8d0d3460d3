// Two-dimensional transforms as one pass over the columns and one over the rows, each in local memory
// (Stockham). A library's FFT would need two more trips through memory: for the transfer function, and for
// the projection.
#pragma once

#include "kernels/groups/butterflies.h"
#include "kernels/math/projection.h"

HL_BEGIN_MATH

/// Each thread holds this many values of a line.
#define HL_HELD 16

/// length = 16 * middle * lastRadix, where `middle` is a power of two.
typedef struct {
    int length;
    int middle, lastRadix;
    int lines; ///< In a group.
} LineShape;

/// One thread's share of a line in local memory.
typedef struct {
    int start, step;
    int thread, threads;
    int gapShift; ///< A place's index, shifted by this, is the number of gaps before it.
} LinePart;

HL_GROUP_FUNCTION LinePart partOfLine(LineShape shape, int start, int step, int thread) {
    const int threads = shape.length / HL_HELD;
    const LinePart part = {start, step, thread, threads, (threads & 15) == 0 ? 4 : 30};
    return part;
}

/// A gap after every 16 values keeps the threads out of each other's memory banks. For a `count` that is a
/// multiple of 16, the place `count` further on is then always localStride() away. A line whose threads are
/// no such multiple has no gaps.
HL_GROUP_FUNCTION int localStride(LinePart part, int count) {
    return (count + (count >> part.gapShift)) * part.step;
}

HL_GROUP_FUNCTION int localIndex(LinePart part, int index) {
    return part.start + localStride(part, index);
}

/// `done` is the product of the radices so far.
HL_GROUP_FUNCTION void middleStage(HL_LOCAL(Complex) lines, LinePart part, int radix, int done) {
    const int count = HL_HELD / radix, stride = localStride(part, part.threads),
              spread = localStride(part, done);
    HL_LOCAL(Complex) own = lines + localIndex(part, part.thread);
    Complex v[HL_HELD];
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        v[index] = own[(index / radix + index % radix * count) * stride];
    HL_BARRIER();
    const float step = -1.0f / (float)(done * radix);
    HL_UNROLL
    for (int which = 0; which < count; ++which) {
        const int place = part.thread + which * part.threads, phase = place & (done - 1);
        twiddle(v + which * radix, radix, step * (float)phase);
        butterfly(v + which * radix, radix);
        HL_LOCAL(Complex) target = lines + localIndex(part, (place - phase) * radix + phase);
        HL_UNROLL
        for (int index = 0; index < radix; ++index)
            target[index * spread] = v[which * radix + index];
    }
    HL_BARRIER();
}

/// It writes where it read, so its radix need not divide what a thread holds.
HL_GROUP_FUNCTION void lastStage(HL_LOCAL(Complex) lines, LinePart part, int radix, int length) {
    const int done = length / radix, spread = localStride(part, done);
    const float step = -1.0f / (float)length;
    for (int place = part.thread; place < done; place += part.threads) {
        HL_LOCAL(Complex) own = lines + localIndex(part, place);
        Complex v[HL_HELD];
        HL_UNROLL
        for (int index = 0; index < radix; ++index)
            v[index] = own[index * spread];
        twiddle(v, radix, step * (float)place);
        butterfly(v, radix);
        HL_UNROLL
        for (int index = 0; index < radix; ++index)
            own[index * spread] = v[index];
    }
}

/// From v[i], the value at thread + i * threads, to the forward transform in local memory.
HL_GROUP_FUNCTION void transformLine(Complex* v, HL_LOCAL(Complex) lines, LinePart part, LineShape shape) {
    butterfly(v, HL_HELD);
    HL_LOCAL(Complex) target = lines + localIndex(part, part.thread * HL_HELD);
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        target[index * part.step] = v[index];
    HL_BARRIER();
    const int end = HL_HELD * shape.middle;
    int done = HL_HELD;
    for (; 16 * done <= end; done *= 16)
        middleStage(lines, part, 16, done);
    for (; 4 * done <= end; done *= 4)
        middleStage(lines, part, 4, done);
    for (; done < end; done *= 2)
        middleStage(lines, part, 2, done);
    if (shape.lastRadix == 3)
        lastStage(lines, part, 3, shape.length);
    else if (shape.lastRadix == 4)
        lastStage(lines, part, 4, shape.length);
    else if (shape.lastRadix == 5)
        lastStage(lines, part, 5, shape.length);
    else if (shape.lastRadix == 7)
        lastStage(lines, part, 7, shape.length);
    else
        lastStage(lines, part, 8, shape.length);
    HL_BARRIER();
}

/// Between the passes only the columns that are not 0 are stored: `low` of them, then the rest after a gap.
typedef struct {
    int low, gap, count;
} KeptColumns;

typedef struct {
    LineShape shape;
    KeptColumns source;
    int isComplex;
    int rows;
    int first, count; ///< Of the results that are kept.
    int projection;
    float imaginarySign; ///< An inverse transform is the conjugate of the transform of the conjugate.
} RowPassArgs;

HL_GROUP_FUNCTION void loadRow(Complex* v, RowPassArgs a, LinePart part, HL_IN(float) source, int row) {
    HL_IN(float) reals = source + row * a.source.count + part.thread;
    HL_IN(Complex) values = (HL_IN(Complex))source + row * a.source.count + part.thread;
    if (!a.isComplex) {
        HL_UNROLL
        for (int index = 0; index < HL_HELD; ++index)
            v[index] = complexOf(reals[index * part.threads], 0.0f);
        return;
    }
    // The gap lies about the middle, so each half of the row has only one end of it.
    const int lowEnd = a.source.low - part.thread, highStart = lowEnd + a.source.gap;
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index) {
        const int x = index * part.threads;
        v[index] = complexOf(0.0f, 0.0f);
        if (index < HL_HELD / 2 ? x < lowEnd : x >= highStart)
            v[index] = values[index < HL_HELD / 2 ? x : x - a.source.gap];
    }
}

/// `projection` is the one in the arguments, and a constant where speed matters.
HL_GROUP_FUNCTION void storeRow(HL_LOCAL(Complex) lines, RowPassArgs a, LinePart part, int projection,
                                HL_OUT(float) target, int row) {
    HL_LOCAL(Complex) own = lines + localIndex(part, a.first + part.thread);
    const int stride = localStride(part, part.threads);
    for (int at = row * a.count + part.thread; at < (row + 1) * a.count; at += part.threads, own += stride) {
        const Complex stored = *own, value = complexOf(stored.re, a.imaginarySign * stored.im);
        if (projection == ProjectField)
            ((HL_OUT(Complex))target)[at] = value;
        else if (projection == ProjectModulus)
            target[at] = quickRoot(power(stored));
        else
            storeProjected(target, projection, at, value);
    }
}

HL_GROUP_FUNCTION int rowOf(Member m, LineShape shape) {
    return m.groupX * shape.lines + m.thread / (shape.length / HL_HELD);
}

HL_GROUP_FUNCTION LinePart partOfRow(Member m, LineShape shape) {
    const int threads = shape.length / HL_HELD, line = m.thread / threads;
    return partOfLine(shape, line * (shape.length + threads), 1, m.thread - line * threads);
}

HL_GROUP_FUNCTION void transformRows(Member m, RowPassArgs a, HL_LOCAL(float) memory, HL_IN(float) source,
                                     HL_OUT(float) target) {
    HL_LOCAL(Complex) lines = (HL_LOCAL(Complex))memory;
    const int row = rowOf(m, a.shape);
    const LinePart part = partOfRow(m, a.shape);
    Complex v[HL_HELD];
    loadRow(v, a, part, source, clampIndex(row, a.rows));
    transformLine(v, lines, part, a.shape);
    if (row >= a.rows)
        return;
    if (a.projection == ProjectField)
        storeRow(lines, a, part, ProjectField, target, row);
    else if (a.projection == ProjectModulus)
        storeRow(lines, a, part, ProjectModulus, target, row);
    else
        storeRow(lines, a, part, a.projection, target, row);
}

typedef struct {
    LineShape shape;
    PatchPlace place;
} PatchPassArgs;

/// The spectra of only those rows that a patch covers.
HL_GROUP_FUNCTION void transformPatchRows(Member m, PatchPassArgs a, HL_LOCAL(float) memory,
                                          HL_IN(Complex) source, HL_OUT(Complex) target) {
    HL_LOCAL(Complex) lines = (HL_LOCAL(Complex))memory;
    const int row = rowOf(m, a.shape);
    const LinePart part = partOfRow(m, a.shape);
    Complex v[HL_HELD];
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        v[index] = patchValue(a.place, source, part.thread + index * part.threads, a.place.top + row);
    transformLine(v, lines, part, a.shape);
    if (row >= a.place.height)
        return;
    HL_LOCAL(Complex) own = lines + localIndex(part, part.thread);
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        target[row * a.shape.length + part.thread + index * part.threads] =
            own[index * localStride(part, part.threads)];
}

HL_GROUP_FUNCTION LinePart partOfColumn(Member m, LineShape shape) {
    return partOfLine(shape, m.thread & (shape.lines - 1), shape.lines, m.thread / shape.lines);
}

typedef struct {
    LineShape shape;
    int columns; ///< Of the source.
    int width;   ///< Of the spectrum. A real wave's has more columns, which mirror those given.
} ColumnPassArgs;

/// Each groupY is a wave.
HL_GROUP_FUNCTION void transformColumns(Member m, ColumnPassArgs a, HL_LOCAL(float) memory,
                                        HL_IN(Complex) source, HL_OUT(Complex) spectrum) {
    HL_LOCAL(Complex) lines = (HL_LOCAL(Complex))memory;
    const LinePart part = partOfColumn(m, a.shape);
    const int x = m.groupX * a.shape.lines + part.start, height = a.shape.length;
    Complex v[HL_HELD];
    // Mirroring the results would halve the work, but its stores would straddle sectors, which costs more.
    // The first few mirrored columns are stored too, but how many depends on the batch, and their last bits
    // differ.
    const bool isMirrored = a.columns < a.width && 2 * x > a.width;
    HL_IN(Complex)
    column = source + (m.groupY * height + part.thread) * a.columns + (isMirrored ? a.width - x : x);
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        v[index] = column[index * part.threads * a.columns];
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index) // NOLINT(modernize-loop-convert): also OpenCL C
        v[index].im = isMirrored ? -v[index].im : v[index].im;
    transformLine(v, lines, part, a.shape);
    HL_LOCAL(Complex) own = lines + localIndex(part, part.thread);
    for (int y = part.thread; y < height; y += part.threads, own += localStride(part, part.threads))
        spectrum[(m.groupY * height + y) * a.width + x] = *own;
}

/// What sets one plane's transfer function apart from another's.
typedef struct {
    float turns, reachX, reachY;
} PlaneDepth;

typedef struct {
    LineShape shape;
    KeptColumns target;
    int passingRows;  ///< From frequency 0.
    int first, count; ///< Of the rows that are kept.
    Transfer transfer;
    PlaneDepth planes[HL_PLANES]; ///< Planes past these have the depth of `transfer`.
    int spectrumStride;           ///< From one plane's spectrum to the next one's; 0 where they share one.
    int sourceTop, sourceRows;    ///< The rows that a patch covers.
} RefocusPassArgs;

HL_GROUP_FUNCTION bool isPassed(RefocusPassArgs a, LinePart part, int index) {
    const int y = part.thread + index * part.threads;
    return (index < HL_HELD / 2 ? y : a.shape.length - y) < a.passingRows;
}

HL_GROUP_FUNCTION void storeColumn(HL_LOCAL(Complex) lines, RefocusPassArgs a, LinePart part,
                                   HL_OUT(Complex) target) {
    HL_LOCAL(Complex) own = lines + localIndex(part, a.first + part.thread);
    for (int y = part.thread; y < a.count; y += part.threads, own += localStride(part, part.threads))
        target[y * a.target.count] = *own;
}

/// Leaves the conjugate of the inverse transform. Each groupY is a plane.
HL_GROUP_FUNCTION void refocusColumns(Member m, RefocusPassArgs a, HL_LOCAL(float) memory,
                                      HL_IN(Complex) spectrum, HL_OUT(Complex) target) {
    HL_LOCAL(Complex) lines = (HL_LOCAL(Complex))memory;
    const LinePart part = partOfColumn(m, a.shape);
    const int column = m.groupX * a.shape.lines + part.start,
              x = column < a.target.low ? column : column + a.target.gap;
    Complex v[HL_HELD];
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index) {
        const int y = part.thread + index * part.threads;
        v[index] = complexOf(0.0f, 0.0f);
        if (isPassed(a, part, index))
            v[index] = spectrum[m.groupY * a.spectrumStride + y * a.transfer.x.count + x];
    }
    Transfer transfer = a.transfer;
    // Indexing the arguments by a variable would move them all into slow memory.
    if (m.groupY > 0) {
        HL_UNROLL
        for (int plane = 1; plane < HL_PLANES; ++plane) {
            if (plane == m.groupY) {
                transfer.turns = a.planes[plane].turns;
                transfer.x.reach = a.planes[plane].reachX;
                transfer.y.reach = a.planes[plane].reachY;
            }
        }
    }
    // The function is even, so it is worked out for half of the column, while the loads are on their way.
    for (int bin = part.thread; bin < a.passingRows; bin += part.threads)
        lines[localIndex(part, bin)] = transferAt(transfer, binDistance(x, transfer.x.count), bin);
    HL_BARRIER();
    const int stride = localStride(part, part.threads), rising = localIndex(part, part.thread),
              falling = localIndex(part, a.shape.length - part.thread);
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        if (isPassed(a, part, index))
            v[index] = conjugate(times(
                v[index], lines[index < HL_HELD / 2 ? rising + index * stride : falling - index * stride]));
    HL_BARRIER();
    transformLine(v, lines, part, a.shape);
    storeColumn(lines, a, part, target + m.groupY * a.count * a.target.count + column);
}

/// The same from the spectra of a patch's rows, whose columns are transformed here and never stored.
HL_GROUP_FUNCTION void propagateColumns(Member m, RefocusPassArgs a, HL_LOCAL(float) memory,
                                        HL_IN(Complex) source, HL_OUT(Complex) target) {
    HL_LOCAL(Complex) lines = (HL_LOCAL(Complex))memory;
    const LinePart part = partOfColumn(m, a.shape);
    const int column = m.groupX * a.shape.lines + part.start,
              x = column < a.target.low ? column : column + a.target.gap;
    const int width = a.transfer.x.count;
    const PatchPlace rows = {0, a.sourceTop, width, a.sourceRows, 0, width};
    Complex v[HL_HELD];
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        v[index] = patchValue(rows, source, x, part.thread + index * part.threads);
    transformLine(v, lines, part, a.shape);

    for (int bin = part.thread; bin < a.passingRows; bin += part.threads) {
        const Complex factor = transferAt(a.transfer, binDistance(x, width), bin);
        HL_LOCAL(Complex) rising = lines + localIndex(part, bin);
        HL_LOCAL(Complex) falling = lines + localIndex(part, bin == 0 ? 0 : a.shape.length - bin);
        const Complex ahead = times(*rising, factor), behind = times(*falling, factor);
        *rising = conjugate(ahead);
        *falling = conjugate(behind);
    }
    HL_BARRIER();
    HL_LOCAL(Complex) own = lines + localIndex(part, part.thread);
    HL_UNROLL
    for (int index = 0; index < HL_HELD; ++index)
        v[index] =
            isPassed(a, part, index) ? own[index * localStride(part, part.threads)] : complexOf(0.0f, 0.0f);
    HL_BARRIER();
    transformLine(v, lines, part, a.shape);
    storeColumn(lines, a, part, target + column);
}

HL_END_MATH
