#include "core/model/optics.h"

#include <algorithm>
#include <cmath>

namespace hololoupe {

double Optics::ringReach(double z, double maxSine) const {
    const double finest = std::min(pitch(), pitchY());
    // Steeper rays make fringes finer than two pixels, which the camera cannot record.
    const double sine = std::min(mediumWavelength() / (2 * finest), maxSine);
    return std::abs(planeWaveDepth(z)) * sine / std::sqrt(1 - sine * sine) / finest;
}

} // namespace hololoupe
