// The steps and the brightness of phase-shifted frames. Frame k is gain_k (level + Re(wave exp(-i step_k))).
#pragma once

#include <complex>
#include <vector>

namespace hololoupe {

/// The same few thousand pixels of each frame.
struct ShiftedSamples {
    struct Pixel {
        double u, v; ///< Its place, from -1 to 1.
        std::vector<double> values;
    };
    std::vector<Pixel> pixels;
    int frames = 0;
};

/// How much a step grows from the middle of the frame to its right and its lower edge, in radians.
struct StepTilt {
    double across = 0, down = 0;
};

struct PhaseSteps {
    std::vector<double> steps; ///< In radians, at the middle of the frame.
    std::vector<double> gains;
    bool isUncertain = false; ///< The steps were estimated from little variety of phase.
    /// The wave is the sum of the frames times these, and has a mean power of 1.
    std::vector<std::complex<double>> weights;
    /// Empty where each step is the same all over the frame. With tilts there are no weights.
    std::vector<StepTilt> tilts;
};

/// The frames fit the conjugate wave with the opposite steps just as well. This takes the steps that rise.
void makeRisingFromZero(PhaseSteps& steps);

/// The smooth part of the samples' levels: a paraboloid.
std::vector<double> envelopeOf(const ShiftedSamples& samples, const std::vector<double>& levels);

/// Estimates the gains, and the steps unless they are given; they then start at 0 and rise.
/// Throws an Error when the frames cannot tell a wave.
PhaseSteps solvePhaseSteps(const ShiftedSamples& samples, const std::vector<double>& given);

} // namespace hololoupe
