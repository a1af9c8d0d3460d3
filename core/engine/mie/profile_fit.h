#pragma once

#include "core/engine/mie/unknowns.h"

namespace hololoupe {

/// The mean of the hologram on circles around a centre, one pixel's width apart. The first has half that
/// radius.
struct RadialProfile {
    std::vector<float> values;  ///< They are 0 in even light.
    std::vector<float> weights; ///< The pixels that each stands for.
    double noise = 0;           ///< The variance around a circle, which the fringes of neighbours add to.
    Point offCentre;            ///< About how far the middle of the rings lies from the centre, in pixels.

    /// The sum of the squares on the first circles, and the part of it that noise alone would give.
    double squaresWithin(std::size_t circles) const;
    double noiseWithin(std::size_t circles) const;
    /// How many circles lie in a sphere's window.
    std::size_t circlesOf(const SphereSpace& space, const Unknowns& sphere) const;
};

struct ProfileFit {
    Unknowns sphere = Unknowns::Zero();
    double explained = 0; ///< The sum of the squares that it takes out of the profile.
    double left = 0;      ///< The sum of those that remain within its window.

    /// Windows differ in size, so each is judged by the share that it leaves, unless one explains far more.
    bool beats(const ProfileFit& other) const {
        return std::abs(explained - other.explained) > 0.1 * std::abs(explained)
                   ? explained > other.explained
                   : left * other.explained < other.left * explained;
    }
};

/// Takes the profile of what a sphere's model leaves, and puts that sphere back. The result has none of the
/// blur that sampling the sphere's own fringes would bring.
RadialProfile withSphere(const SphereSpace& space, RadialProfile left, const Unknowns& sphere);

/// Improves z, the radius, the index and the amplitude factor, by Levenberg and Marquardt.
ProfileFit fitProfile(const SphereSpace& space, const RadialProfile& profile, const Unknowns& start,
                      int mostSteps);

bool leavesOnlyNoise(const SphereSpace& space, const RadialProfile& profile, const ProfileFit& fit);

} // namespace hololoupe
