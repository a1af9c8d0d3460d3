#include "core/analysis/particles/scatterer_step.h"

#include <Eigen/Cholesky>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hololoupe {
namespace {

// In coarse pixels.
constexpr double leastHalfAxis = 0.4, longestHalfAxis = 24;
/// A step changes a scatterer's wave by at most this share, within which the equations hold.
constexpr double trustedChange = 0.6;
/// Keeps the step short along what the recorded rays cannot tell apart.
constexpr double stepDamping = 1.01;

DiskVector solved(const NormalEquations& equations) {
    DiskVector step{};
    for (int first = 0; first < math::DiskParameters; first += 4) {
        Eigen::Matrix4d block;
        for (int row = 0; row < 4; ++row)
            block.row(row) = Eigen::RowVector4d::Map(equations.stiffness[first + row].data());
        block.diagonal() = block.diagonal().array() * stepDamping + 1e-30;
        Eigen::Vector4d::Map(&step[first]) = block.ldlt().solve(Eigen::Vector4d::Map(&equations.pull[first]));
    }
    return step;
}

double along(const DiskVector& step, const DiskVector& pull) {
    return std::inner_product(step.begin(), step.end(), pull.begin(), 0.0);
}

} // namespace

void ScattererStepper::step(Scatterer& scatterer, const NormalEquations& equations) {
    using namespace math;
    if (lastPull_ > 0) {
        const double usedUp = 1 - along(last_, equations.pull) / lastPull_;
        stride_ = std::clamp(stride_ / std::clamp(usedUp, 0.7, 4.0), 0.1, 1.2);
    }
    const double score = std::sqrt(equations.stiffness[FitPhase][FitPhase]);
    DiskVector step = solved(equations);
    const double change = std::sqrt(std::max(along(step, equations.pull), 1e-30));
    for (double& value : step)
        value *= std::min(stride_, trustedChange * score / change);
    last_ = step;
    lastPull_ = along(step, equations.pull);

    // An in-line hologram cannot tell an object from its twin, so one that crosses the sensor is mirrored.
    const double z = scatterer.z + step[FitZ];
    // A transmission is at most 2 from 1, but an unresolved shape says little of the area.
    const double largest = 2 * std::numbers::pi * std::pow(scatterer.shape.radius() + leastHalfAxis, 2);
    const double gain = std::min(std::max(1 + step[FitGain], 0.2), largest / std::abs(scatterer.amplitude));
    const std::complex<double> amplitude = scatterer.amplitude * std::polar(gain, step[FitPhase]);
    const Ellipse shape{scatterer.shape.xx + step[FitXx], scatterer.shape.yy + step[FitYy],
                        scatterer.shape.xy + step[FitXy]};
    scatterer = {.x = scatterer.x + step[FitX],
                 .y = scatterer.y + step[FitY],
                 .z = std::abs(z),
                 .amplitude = z < 0 ? std::conj(amplitude) : amplitude,
                 .shape = shape.withHalfAxesWithin(leastHalfAxis, longestHalfAxis),
                 .score = score};
}

} // namespace hololoupe
