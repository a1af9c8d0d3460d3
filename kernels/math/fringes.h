// From fringes to the complex wave that they carry: off-axis, and by phase shifting.
#pragma once

#include "kernels/math/normalise.h"
#include "kernels/math/transfer.h"

HL_BEGIN_MATH

/// A disk of a spectrum, whose width and height are those of its buffer. In cycles a pixel.
typedef struct {
    int width, height;
    float centreX, centreY;
    float radius;
    float softness; ///< The width of the edge, as a share of the radius. It is half-way at the radius.
} SpectralDiskArgs;

/// 0 inside the disk and 1 outside, for a frequency this far from its centre. The spectrum repeats.
HL_FUNCTION float outsideDisk(SpectralDiskArgs a, float u, float v) {
    const float distance = sqrt(power(complexOf(u - rint(u), v - rint(v))));
    return smoothRamp((distance / a.radius - 1.0f) / greater(a.softness, 1e-6f) + 0.5f);
}

HL_FUNCTION void keepDisk(int x, int y, SpectralDiskArgs a, HL_OUT(Complex) spectrum) {
    const float u = (float)x / (float)a.width - a.centreX, v = (float)y / (float)a.height - a.centreY;
    spectrum[y * a.width + x] = scaled(spectrum[y * a.width + x], 1.0f - outsideDisk(a, u, v));
}

/// For a sideband that was moved to frequency 0, and is wider than the room around it. It takes out the disk,
/// which holds the hologram's own intensity, and all that is nearer to the mirror image, which lies twice as
/// far.
HL_FUNCTION void cutNeighbours(int x, int y, SpectralDiskArgs a, HL_OUT(Complex) spectrum) {
    const float u = (float)x / (float)a.width, v = (float)y / (float)a.height;
    const float mirrorU = u - 2.0f * a.centreX, mirrorV = v - 2.0f * a.centreY;
    const float toSideband = sqrt(power(complexOf(u - rint(u), v - rint(v)))),
                toMirror = sqrt(power(complexOf(mirrorU - rint(mirrorU), mirrorV - rint(mirrorV))));
    const float ownSide = smoothRamp(5.0f * (toMirror - toSideband) / (toMirror + toSideband + 1e-9f) + 0.5f);
    spectrum[y * a.width + x] =
        scaled(spectrum[y * a.width + x], ownSide * outsideDisk(a, u - a.centreX, v - a.centreY));
}

/// Takes out the disk and its mirror image, so that a real wave stays real. The mean always stays.
HL_FUNCTION void cutNotch(int x, int y, SpectralDiskArgs a, HL_OUT(Complex) spectrum) {
    const float u = (float)x / (float)a.width, v = (float)y / (float)a.height;
    const float passes =
        outsideDisk(a, u - a.centreX, v - a.centreY) * outsideDisk(a, u + a.centreX, v + a.centreY);
    spectrum[y * a.width + x] = scaled(spectrum[y * a.width + x], x + y == 0 ? 1.0f : passes);
}

/// A frequency as a multiple of 1/256, whose product with a pixel's index is exact, and the rest.
typedef struct {
    float coarse, fine;
} SplitFrequency;

HL_FUNCTION float turnsAt(SplitFrequency frequency, int index) {
    const float whole = frequency.coarse * (float)index;
    return whole - rint(whole) + frequency.fine * (float)index;
}

typedef struct {
    int width, height;
    int gridWidth;
    SplitFrequency carrierX, carrierY;
} CarrierArgs;

/// Moves the sideband to frequency 0. `sums` is the hologram's tallyLighting. Runs over the hologram.
HL_FUNCTION void removeCarrier(int x, int y, CarrierArgs a, HL_IN(float) hologram, HL_IN(Tally) sums,
                               HL_OUT(Complex) grid) {
    const float fringe = hologram[y * a.width + x] - sums[0].first / ((float)a.width * (float)a.height);
    grid[y * a.gridWidth + x] = scaled(phasor(turnsAt(a.carrierX, x) + turnsAt(a.carrierY, y)), fringe);
}

/// Runs over the hologram.
HL_FUNCTION void markRecorded(int x, int y, CarrierArgs a, HL_OUT(Complex) grid) {
    grid[y * a.gridWidth + x] = complexOf(1.0f, 0.0f);
}

typedef struct {
    int width, height;
} WaveArgs;

/// `sums` is the divisor's tallyLighting. Where it has no light to speak of, the result falls to 0.
HL_FUNCTION void divideWaves(int x, int y, WaveArgs a, HL_IN(Complex) divisor, HL_IN(Tally) sums,
                             HL_OUT(Complex) wave) {
    const int index = y * a.width + x;
    const float least = 1e-6f * sums[0].weight / ((float)a.width * (float)a.height) + 1e-30f;
    const Complex inverse = scaled(conjugate(divisor[index]), 1.0f / greater(power(divisor[index]), least));
    wave[index] = times(wave[index], inverse);
}

/// To a mean power of 1 and, where the wave has an even level, to a mean phase of 0.
HL_FUNCTION void standardiseWave(int x, int y, WaveArgs a, HL_IN(Tally) sums, HL_OUT(Complex) wave) {
    const float share = 1.0f / ((float)a.width * (float)a.height);
    const float meanPower = sums[0].weight * share + 1e-30f;
    const Complex mean = complexOf(sums[0].first * share, sums[0].second * share);
    const bool isLit = power(mean) > 0.01f * meanPower;
    const Complex turn = phaseFactor(complexOf(isLit ? mean.re : 1.0f, isLit ? -mean.im : 0.0f));
    wave[y * a.width + x] = scaled(times(wave[y * a.width + x], turn), 1.0f / sqrt(meanPower));
}

HL_FUNCTION void conjugateWave(int x, int y, WaveArgs a, HL_IN(Complex) wave, HL_OUT(Complex) result) {
    result[y * a.width + x] = conjugate(wave[y * a.width + x]);
}

typedef struct {
    FrameArgs frame;
    float weightRe, weightIm;
} ShiftedFrameArgs;

HL_FUNCTION void addShiftedFrame(int x, int y, ShiftedFrameArgs a, HL_IN(void) samples, HL_IN(float) dark,
                                 HL_OUT(Complex) wave) {
    const int index = y * a.frame.width + x;
    const float light =
        loadSample(samples, a.frame.sampleType, index) - (a.frame.hasDark ? dark[index] : 0.0f);
    wave[index] = plus(wave[index], scaled(complexOf(a.weightRe, a.weightIm), light));
}

/// The reference's phase in one frame, in turns: at the middle, and its growth from there to the right and
/// the lower edge.
typedef struct {
    float middle, across, down;
} TiltedStep;

HL_FUNCTION Complex stepPhasor(TiltedStep step, float u, float v) {
    return phasor(step.middle + step.across * u + step.down * v);
}

/// From -1 to 1 across the frame.
HL_FUNCTION float placeAcross(int index, int count) {
    return (float)(2 * index + 1) / (float)count - 1.0f;
}

/// One pixel's sums over the frames, where e is the phasor of a frame's step.
typedef struct {
    float frames;
    float light;                 ///< Of the values.
    Complex turned;              ///< Of the values times e.
    Complex steps, doubledSteps; ///< Of e and of its square.
} ShiftedSums;

/// The wave that explains a sum of values times e, where there is no level.
HL_FUNCTION Complex waveOfSum(ShiftedSums s, Complex sum) {
    const float squared = s.frames * s.frames;
    return scaled(minus(scaled(sum, s.frames), times(s.doubledSteps, conjugate(sum))),
                  2.0f / greater(squared - power(s.doubledSteps), 0.05f * squared));
}

/// How many frames' worth the steps tell about the level. It is 0 where only two steps differ.
HL_FUNCTION float levelInformation(ShiftedSums s) {
    return s.frames - times(waveOfSum(s, s.steps), conjugate(s.steps)).re;
}

/// The information on the level that keeps a wave's noise within a few times the usual.
#define HL_LEAST_LEVEL_INFORMATION 0.5f

/// The least-squares wave of a pixel whose values are level + Re(wave / e). The level of its surroundings
/// makes up what its own values lack of the wanted information.
HL_FUNCTION Complex fitShiftedWave(ShiftedSums s, float levelAround, float wantedInformation) {
    const float information = levelInformation(s), borrowed = greater(wantedInformation - information, 0.0f);
    const float level =
        (s.light - times(waveOfSum(s, s.turned), conjugate(s.steps)).re + borrowed * levelAround) /
        (information + borrowed);
    return waveOfSum(s, minus(s.turned, scaled(s.steps, level)));
}

typedef struct {
    FrameArgs frame;
    int height;
    float inverseGain;
    TiltedStep step;
} TiltedFrameArgs;

/// A bad sample spoils its own pixel of `turned`, and stays out of `light`, which is blurred later.
HL_FUNCTION void addTiltedFrame(int x, int y, TiltedFrameArgs a, HL_IN(void) samples, HL_IN(float) dark,
                                HL_OUT(float) light, HL_OUT(Complex) turned) {
    const int index = y * a.frame.width + x;
    const float value =
        (loadSample(samples, a.frame.sampleType, index) - (a.frame.hasDark ? dark[index] : 0.0f)) *
        a.inverseGain;
    light[index] += isUsable(value) ? value : 0.0f;
    turned[index] =
        plus(turned[index],
             scaled(stepPhasor(a.step, placeAcross(x, a.frame.width), placeAcross(y, a.height)), value));
}

typedef struct {
    int width, height;
    int frames;
    float wantedInformation;
} TiltedSetArgs;

/// Replaces `turned` by the wave. `sums` is the tallyLighting of `light`, and `blurred` its slow changes.
HL_FUNCTION void solveTiltedSet(int x, int y, TiltedSetArgs a, HL_IN(TiltedStep) steps, HL_IN(float) light,
                                HL_IN(Tally) sums, HL_IN(Complex) blurred, HL_OUT(Complex) turned) {
    const int index = y * a.width + x;
    ShiftedSums s = {(float)a.frames, light[index], turned[index], complexOf(0.0f, 0.0f),
                     complexOf(0.0f, 0.0f)};
    for (int frame = 0; frame < a.frames; ++frame) {
        const Complex step = stepPhasor(steps[frame], placeAcross(x, a.width), placeAcross(y, a.height));
        s.steps = plus(s.steps, step);
        s.doubledSteps = plus(s.doubledSteps, times(step, step));
    }
    const float lightAround = sums[0].first / ((float)a.width * (float)a.height) + blurred[index].re;
    turned[index] = fitShiftedWave(s, lightAround / s.frames, a.wantedInformation);
}

HL_END_MATH
