#include "core/model/optics.h"

#include "core/model/length.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hololoupe {

double Optics::ringReach(double z, double maxSine) const {
    const double finest = std::min(pitch(), pitchY());
    // Steeper rays make fringes finer than two pixels, which the camera cannot record.
    const double sine = std::min(mediumWavelength() / (2 * finest), maxSine);
    return std::abs(planeWaveDepth(z)) * sine / std::sqrt(1 - sine * sine) / finest;
}

std::vector<std::string> doubtsAbout(const Optics& optics) {
    std::vector<std::string> doubts;
    if (optics.wavelength > 0 && (optics.wavelength < 100e-9 || optics.wavelength > 20e-6))
        doubts.push_back(fmt::format("A wavelength of {} is far from visible light: check its unit.",
                                     formatLength(optics.wavelength)));
    if (optics.pixel > 0 && (optics.pixel < 10e-9 || optics.pixel > 200e-6))
        doubts.push_back(fmt::format("A pixel of {} is unusual for a camera: check its unit.",
                                     formatLength(optics.pixel)));
    if (optics.index < 1 || optics.index > 4)
        doubts.push_back(
            fmt::format("A refractive index of {} is unusual: air has 1 and water 1.33.", optics.index));
    return doubts;
}

} // namespace hololoupe
