// Tries many radii and depths for disks whose axes are known. On its axis a disk has bright spots before and
// behind its focus, in which a fit would stick; only at the true radius and depth does its edge match too.
#pragma once

#include "kernels/math/scatterers.h"

HL_BEGIN_MATH

#define HL_TRIAL_RADII 32
/// A ring is summed in this many pieces, which gives a GPU enough threads.
#define HL_RING_PIECES 64

/// The rays of about one frequency.
typedef struct {
    int first, end;
    float weight;       ///< Of the rays and their opposites together.
    float stretch, lag; ///< Their means.
    float lagWidth;     ///< From the least lag to the greatest.
} RayRing;

typedef struct {
    int rings, batches;
    float radius; ///< The first guess, which all the disks share.
    int steps;    ///< How many depths are tried on either side.
    float depthStep;
} TrialArgs;

typedef struct {
    float radius, defocus;
} DiskTrial;

/// Radii run from half the first guess to nearly twice it.
HL_FUNCTION DiskTrial diskTrial(TrialArgs a, int trial) {
    const float size = (float)(trial % HL_TRIAL_RADII);
    const int depth = trial / HL_TRIAL_RADII - a.steps;
    const DiskTrial result = {a.radius * (0.5f + size * (0.022f + 0.0007f * size)),
                              a.depthStep * (float)depth};
    return result;
}

typedef struct {
    float re[HL_LANES], im[HL_LANES];
} ComplexBatch;

/// Sums a real misfit's spectrum around each ring, as seen from each disk. Runs over (batches, the pieces of
/// all rings).
HL_FUNCTION void gatherRings(int batch, int piece, TrialArgs a, HL_IN(RayRing) rings, HL_IN(Ray) rays,
                             HL_IN(DiskBatch) disks, HL_IN(Complex) misfit, HL_OUT(ComplexBatch) profiles) {
    ComplexBatch sum = {{0}, {0}};
    const RayRing ring = rings[piece / HL_RING_PIECES];
    const int length = (ring.end - ring.first) / HL_RING_PIECES + 1,
              first = ring.first + piece % HL_RING_PIECES * length;
    for (int index = first; index < first + length && index < ring.end; ++index) {
        const Ray ray = rays[index];
        const Complex wanted = scaled(misfit[ray.index], 2.0f * ray.weight);
        for (int lane = 0; lane < HL_LANES; ++lane) {
            const Complex shift = phasor(ray.u * disks[batch].x[lane] + ray.v * disks[batch].y[lane]);
            const Complex value = scaled(phasor(ray.lag * disks[batch].z[lane]), times(wanted, shift).re);
            sum.re[lane] += value.re;
            sum.im[lane] += value.im;
        }
    }
    profiles[piece * a.batches + batch] = sum;
}

typedef struct {
    ComplexBatch amplitude;
    float score[HL_LANES];
} TrialBatch;

/// The amplitude that fits best, and the matched filter's score. Runs over (batches, trials).
HL_FUNCTION void rateTrials(int batch, int trial, TrialArgs a, HL_IN(RayRing) rings, HL_IN(DiskBatch) disks,
                            HL_IN(ComplexBatch) profiles, HL_OUT(TrialBatch) rated) {
    const DiskTrial tried = diskTrial(a, trial);
    ComplexBatch match = {{0}, {0}}, twin = {{0}, {0}};
    float norm = 1e-6f;
    for (int index = 0; index < a.rings; ++index) {
        const RayRing ring = rings[index];
        HL_IN(ComplexBatch) profile = profiles + index * a.batches + batch;
        const float form = formFactor(ring.stretch * tried.radius * tried.radius).value;
        const Complex filter = scaled(phasor(ring.lag * tried.defocus), form);
        norm += form * form * ring.weight;
        for (int lane = 0; lane < HL_LANES; ++lane) {
            const Complex value = times(complexOf(profile->re[lane], profile->im[lane]), filter);
            match.re[lane] += value.re;
            match.im[lane] += value.im;
            // Near the sensor a disk overlaps its twin, in the rings across which their phase hardly turns.
            const float turns = 2.0f * (disks[batch].z[lane] + tried.defocus);
            const float coherence = 0.9f * smoothRamp(1.0f - turns * ring.lagWidth);
            const Complex overlap = scaled(phasor(turns * ring.lag), coherence * form * form * ring.weight);
            twin.re[lane] += overlap.re;
            twin.im[lane] += overlap.im;
        }
    }
    HL_OUT(TrialBatch) result = rated + trial * a.batches + batch;
    for (int lane = 0; lane < HL_LANES; ++lane) {
        // Solves match = amplitude + conj(amplitude) twin, with both over the norm.
        const Complex m = complexOf(match.re[lane] / norm, match.im[lane] / norm);
        const Complex t = complexOf(twin.re[lane] / norm, twin.im[lane] / norm);
        const Complex amplitude =
            scaled(minus(m, times(complexOf(m.re, -m.im), t)), 1.0f / (1.0f - power(t)));
        result->amplitude.re[lane] = amplitude.re;
        result->amplitude.im[lane] = amplitude.im;
        result->score[lane] = sqrt(norm * fabs(amplitude.re * m.re + amplitude.im * m.im));
    }
}

HL_END_MATH
