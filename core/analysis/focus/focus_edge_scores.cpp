#include "core/analysis/focus/focus_edge_scores.h"

namespace hololoupe {
namespace {

/// Light leaves the region as z grows. Dividing by a power of what is left keeps near planes from winning for
/// that alone; the square would let an almost empty plane win.
double concentration(double fourthPowers, double squares) {
    return fourthPowers / (std::pow(squares, 1.5) + 1e-20);
}

} // namespace

Ripple rippleOf(ScoreNoise noise, const FocusSubject& subject, const FocusWindow& window) {
    const Optics optics = subject.recipe.optics;
    const double side = std::sqrt(static_cast<double>(subject.region.size().area()));
    const double aperture = std::max(window.aperture().width, window.aperture().height) * optics.pitch();
    return [=](double z) {
        const double wavelength = optics.mediumWavelength() / optics.pitch();
        const double cell =
            std::max({2.0, wavelength, wavelength * std::abs(optics.planeWaveDepth(z)) / aperture});
        return std::hypot(noise.least, noise.ofOneCell * cell / side);
    };
}

double edgeScore(math::Tally slopes) {
    return concentration(slopes.first, slopes.weight);
}

double outlineScore(math::Tally slopes) {
    return concentration(slopes.second, slopes.weight);
}

bool absorbsAt(FocusWindow& window, double z) {
    constexpr double leastDarkShare = 0.1;
    return math::firstMean(window.sweep<math::tallyDarkShare>({&z, 1}, {}).front()) >= leastDarkShare;
}

} // namespace hololoupe
