// Thin elliptical disks in the Fourier domain: their wave, and the sums that fit them to a hologram.
// Lengths are in pixels, and depths in wavelengths.
#pragma once

#include "kernels/math/transfer.h"

HL_BEGIN_MATH

/// Disks are worked on side by side, in innermost loops, which is what lets the CPU vectorise them.
#define HL_LANES 8

/// Stands for a frequency and for its opposite.
typedef struct {
    float u, v;           ///< In cycles per pixel.
    float lag;            ///< 1 - the cosine of the ray's angle.
    float slopeX, slopeY; ///< The ray's sideways shift, for each wavelength of depth.
    float reach;          ///< That shift over the longest that does not wrap around.
    float weight;         ///< Its say in the fit.
    int index, opposite;  ///< In a spectrum, as the device stores it.
} Ray;

typedef struct {
    float x[HL_LANES], y[HL_LANES], z[HL_LANES];
    float re[HL_LANES], im[HL_LANES];               ///< The transmission less 1, times the area.
    float xx[HL_LANES], yy[HL_LANES], xy[HL_LANES]; ///< A matrix with the squared half-axes as eigenvalues.
} DiskBatch;

/// What is fitted. The first four turn the spectrum's phase and the others scale it, so each four are a
/// problem of their own.
enum DiskParameter { FitPhase, FitX, FitY, FitZ, FitGain, FitXx, FitYy, FitXy, DiskParameters };

typedef struct {
    float value; ///< 2 J1(t) / t.
    float slope; ///< Its derivative by t squared.
} FormFactor;

/// The power series up to t = 4, and Hankel's expansion beyond.
HL_FUNCTION FormFactor formFactor(float squared) {
    const float q = lesser(squared, 16.0f);
    const float tail = 1.356337e-6f - q * (1.130281e-8f - q * 6.3e-11f);
    const float series = 1.0f - q * (0.125f - q * (5.208333e-3f - q * (1.085069e-4f - q * tail)));
    const float seriesSlope =
        -0.125f +
        q * (1.041667e-2f - q * (3.255208e-4f - q * (5.425347e-6f - q * (5.65e-8f - q * 3.7e-10f))));
    const float t = sqrt(greater(squared, 16.0f)), inverse = 1.0f / t;
    const Complex swing = scaled(phasor(t * (0.5f / HL_PI) - 0.375f), 0.7978846f * sqrt(inverse) * inverse);
    const float far = 2.0f * (swing.re - 0.375f * inverse * swing.im);
    const float farSlope = -inverse * (swing.im + 1.875f * inverse * swing.re);
    const FormFactor result = {squared < 16.0f ? series : far, squared < 16.0f ? seriesSlope : farSlope};
    return result;
}

/// The derivatives of the form factor's argument by xx, yy and xy.
typedef struct {
    float xx, yy, xy;
} Stretch;

HL_FUNCTION Stretch stretchOf(Ray ray) {
    const float u = 2.0f * HL_PI * ray.u, v = 2.0f * HL_PI * ray.v;
    const Stretch result = {u * u, v * v, 2.0f * u * v};
    return result;
}

/// One disk's spectrum at the sensor is the product of these three. The opposite ray has the opposite shift.
typedef struct {
    Complex amplitude, shift;
    FormFactor form;
} DiskTerm;

HL_FUNCTION DiskTerm diskTerm(Ray ray, HL_IN(DiskBatch) disks, int lane) {
    const Stretch s = stretchOf(ray);
    const float z = disks->z[lane];
    const float taper = smoothRamp((1.0f - z * ray.reach) * (1.0f / (1.0f - HL_TAPER_START)));
    const DiskTerm term = {
        times(complexOf(taper * disks->re[lane], taper * disks->im[lane]), phasor(-z * ray.lag)),
        phasor(-ray.u * disks->x[lane] - ray.v * disks->y[lane]),
        formFactor(s.xx * disks->xx[lane] + s.yy * disks->yy[lane] + s.xy * disks->xy[lane])};
    return term;
}

typedef struct {
    int rays, batches;
    int run;           ///< The rays in one row of the kernel's grid.
    int width, height; ///< Of the recorded frame.
} DiskArgs;

/// The spectrum of the wave that all disks scatter. Runs over the rays.
HL_FUNCTION void sumDisks(int x, int y, DiskArgs a, HL_IN(Ray) rays, HL_IN(DiskBatch) disks,
                          HL_OUT(Complex) spectrum) {
    if (y * a.run + x >= a.rays)
        return;
    const Ray ray = rays[y * a.run + x];
    float evenRe[HL_LANES] = {0}, evenIm[HL_LANES] = {0}, oddRe[HL_LANES] = {0}, oddIm[HL_LANES] = {0};
    for (int batch = 0; batch < a.batches; ++batch) {
        for (int lane = 0; lane < HL_LANES; ++lane) {
            const DiskTerm term = diskTerm(ray, disks + batch, lane);
            const Complex centred = scaled(term.amplitude, term.form.value);
            evenRe[lane] += centred.re * term.shift.re;
            evenIm[lane] += centred.im * term.shift.re;
            oddRe[lane] -= centred.im * term.shift.im;
            oddIm[lane] += centred.re * term.shift.im;
        }
    }
    Complex even = complexOf(0.0f, 0.0f), odd = even;
    for (int lane = 0; lane < HL_LANES; ++lane) {
        even = plus(even, complexOf(evenRe[lane], evenIm[lane]));
        odd = plus(odd, complexOf(oddRe[lane], oddIm[lane]));
    }
    spectrum[ray.index] = plus(even, odd);
    spectrum[ray.opposite] = minus(even, odd);
}

/// The right-hand sides of the normal equations, from the spectrum of a real misfit. Runs over (batches, runs
/// of rays), and writes [run][batch][parameter][lane].
HL_FUNCTION void pullDisks(int batch, int run, DiskArgs a, HL_IN(Ray) rays, HL_IN(DiskBatch) disks,
                           HL_IN(Complex) misfit, HL_OUT(float) pulls) {
    float sums[DiskParameters][HL_LANES] = {{0}};
    for (int index = run * a.run; index < (run + 1) * a.run && index < a.rays; ++index) {
        const Ray ray = rays[index];
        const Stretch s = stretchOf(ray);
        const Complex wanted = scaled(misfit[ray.index], 2.0f * ray.weight);
        for (int lane = 0; lane < HL_LANES; ++lane) {
            const DiskTerm term = diskTerm(ray, disks + batch, lane);
            const Complex centred = times(wanted, complexOf(term.shift.re, -term.shift.im));
            const float turn = -centred.re * term.amplitude.im * term.form.value;
            const float move = -2.0f * HL_PI * centred.im * term.amplitude.re * term.form.value;
            const float grow = centred.re * term.amplitude.re;
            sums[FitPhase][lane] += turn;
            sums[FitX][lane] += move * ray.u;
            sums[FitY][lane] += move * ray.v;
            sums[FitZ][lane] -= turn * (2.0f * HL_PI * ray.lag);
            sums[FitGain][lane] += grow * term.form.value;
            sums[FitXx][lane] += grow * term.form.slope * s.xx;
            sums[FitYy][lane] += grow * term.form.slope * s.yy;
            sums[FitXy][lane] += grow * term.form.slope * s.xy;
        }
    }
    for (int parameter = 0; parameter < DiskParameters; ++parameter)
        for (int lane = 0; lane < HL_LANES; ++lane)
            pulls[((run * a.batches + batch) * DiskParameters + parameter) * HL_LANES + lane] =
                sums[parameter][lane];
}

/// How much of a ray that lands here is recorded. Diffraction blurs the frame's edge, and reaches all over.
HL_FUNCTION float recordedShare(DiskArgs a, float x, float y) {
    const float inside = lesser(lesser(x, (float)a.width - 1.0f - x), lesser(y, (float)a.height - 1.0f - y));
    return greater(smoothRamp(0.4f + inside / 16.0f), 0.02f);
}

/// The two 4 x 4 matrices of the normal equations, without the twin and the neighbours. Runs over (disks,
/// runs of rays), and writes [run][disk][parameter][the four of its kind].
HL_FUNCTION void stiffenDisks(int disk, int run, DiskArgs a, HL_IN(Ray) rays, HL_IN(DiskBatch) disks,
                              HL_OUT(float) stiffness) {
    HL_IN(DiskBatch) batch = disks + disk / HL_LANES;
    const int lane = disk % HL_LANES;
    const float x = batch->x[lane], y = batch->y[lane], z = batch->z[lane];
    float sums[DiskParameters][4] = {{0}};
    for (int index = run * a.run; index < (run + 1) * a.run && index < a.rays; ++index) {
        const Ray ray = rays[index];
        const DiskTerm term = diskTerm(ray, batch, lane);
        const Stretch s = stretchOf(ray);
        const float weight = ray.weight * power(term.amplitude);
        const float ahead = weight * recordedShare(a, x + z * ray.slopeX, y + z * ray.slopeY);
        const float behind = weight * recordedShare(a, x - z * ray.slopeX, y - z * ray.slopeY);
        const float form = term.form.value, slope = term.form.slope, turn = -2.0f * HL_PI * form;
        const float turns[4] = {form, turn * ray.u, turn * ray.v, turn * ray.lag};
        const float opposite[4] = {form, -turns[FitX], -turns[FitY], turns[FitZ]};
        const float scales[4] = {form, slope * s.xx, slope * s.yy, slope * s.xy};
        for (int row = 0; row < 4; ++row) {
            for (int column = 0; column < 4; ++column) {
                sums[row][column] +=
                    ahead * turns[row] * turns[column] + behind * opposite[row] * opposite[column];
                sums[FitGain + row][column] += (ahead + behind) * scales[row] * scales[column];
            }
        }
    }
    for (int row = 0; row < DiskParameters; ++row)
        for (int column = 0; column < 4; ++column)
            stiffness[((run * a.batches * HL_LANES + disk) * DiskParameters + row) * 4 + column] =
                sums[row][column];
}

typedef struct {
    int width, rows;
    int offset; ///< Where the sums start in their buffer.
} RowSumArgs;

/// Adds up each so many rows of a table. Runs over the result.
HL_FUNCTION void addRows(int x, int y, RowSumArgs a, HL_IN(float) table, HL_OUT(float) sums) {
    float sum = 0.0f;
    for (int row = y * a.rows; row < (y + 1) * a.rows; ++row)
        sum += table[row * a.width + x];
    sums[a.offset + y * a.width + x] = sum;
}

HL_END_MATH
