#include "core/recipe/optics.h"

#include <algorithm>
#include <cmath>

namespace hololoupe {

Optics Optics::coarserBy(double factor) const {
    Optics coarse = *this;
    coarse.pixel = (pixel > 0 ? pixel : pitch() * magnification) * factor;
    coarse.pixelY *= factor;
    return coarse;
}

double Optics::steepnessAt(double z) const {
    // This matches the fourth power of the angle, on the stereographic map of the source's rays.
    const double magnified = std::max(sourceMagnification(z), 1.0);
    return std::sqrt(magnified * magnified + magnified - 1);
}

double Optics::ringReach(double z, double maxSine) const {
    const double finest = std::min(pitch(), pitchY());
    // Steeper rays make fringes finer than two pixels, which the camera cannot record.
    const double sine = std::min(mediumWavelength() / (2 * finest), maxSine);
    return std::abs(planeWaveDepth(z)) * sine / std::sqrt(1 - sine * sine) / finest;
}

} // namespace hololoupe
