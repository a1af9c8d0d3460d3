#include "core/engine/mie/profile_fit.h"

namespace hololoupe {

namespace {

struct ProfileSums {
    NormalMatrix normal = NormalMatrix::Zero();
    Unknowns pulls = Unknowns::Zero();
    double signal = 0, misses = 0;
};

/// It runs the kernels' own functions on the host, since one profile is too little work for a launch.
template <class Take>
void forEachCircle(const SphereSpace& space, const Unknowns& sphere, std::size_t circles, Take take) {
    constexpr double coarseness = 4.5;
    const math::PlacedSphere own =
        placed(space, sphere, static_cast<double>(circles) * space.pitchX, coarseness);
    const std::vector<math::Multipole> multipoles = multipolesOf(space, sphere);
    std::vector<math::Envelope> tables(static_cast<std::size_t>(HL_SPHERE_TABLES) * own.samples);
    for (int table = 0; table < HL_SPHERE_TABLES; ++table)
        for (int sample = 0; sample < own.samples; ++sample)
            math::tabulateSphere(sample, table, {.spheres = 1}, &own, multipoles.data(), tables.data());
    for (std::size_t circle = 0; circle < circles; ++circle)
        take(circle,
             math::sphereRingAt(own, tables.data(),
                                static_cast<float>((static_cast<double>(circle) + 0.5) * space.pitchX)));
}

ProfileSums sumsOverProfile(const SphereSpace& space, const RadialProfile& profile, const Unknowns& sphere,
                            std::size_t circles) {
    ProfileSums sums;
    forEachCircle(space, sphere, circles, [&](std::size_t circle, const math::SphereRing& ring) {
        const double weight = profile.weights[circle], value = profile.values[circle],
                     miss = value - ring.value.mean;
        const Unknowns slopes{0, 0, ring.byZ.mean, ring.byRadius.mean, ring.byIndex.mean, ring.byAlpha.mean,
                              0};
        sums.normal.noalias() += weight * slopes * slopes.transpose();
        sums.pulls += weight * miss * slopes;
        sums.signal += weight * value * value;
        sums.misses += weight * miss * miss;
    });
    return sums;
}

} // namespace

double RadialProfile::squaresWithin(std::size_t circles) const {
    double sum = 0;
    for (std::size_t circle = 0; circle < circles; ++circle)
        sum += weights[circle] * values[circle] * values[circle];
    return sum;
}

/// Interpolation smooths the samples' noise, and a wide circle has fewer samples than pixels.
double RadialProfile::noiseWithin(std::size_t circles) const {
    double sum = 0;
    for (std::size_t circle = 0; circle < circles; ++circle)
        sum += noise * std::max(2.3, static_cast<double>(circle) / 24);
    return sum;
}

std::size_t RadialProfile::circlesOf(const SphereSpace& space, const Unknowns& sphere) const {
    return std::min(values.size(), static_cast<std::size_t>(space.windowOf(sphere) / space.pitchX));
}

RadialProfile withSphere(const SphereSpace& space, RadialProfile left, const Unknowns& sphere) {
    const auto level = static_cast<float>(sphere[math::UnknownLevel]);
    const auto circles =
        static_cast<std::size_t>(space.reachOfFringes(sphere[math::UnknownZ], 2) / space.pitchX);
    left.values.resize(std::min(left.values.size(), circles));
    left.weights.resize(left.values.size());
    forEachCircle(space, sphere, left.values.size(), [&](std::size_t circle, const math::SphereRing& ring) {
        left.values[circle] += ring.value.mean / level;
    });
    return left;
}

ProfileFit fitProfile(const SphereSpace& space, const RadialProfile& profile, const Unknowns& start,
                      int mostSteps) {
    Unknowns sphere = space.bounded(start);
    const std::size_t circles = profile.circlesOf(space, sphere);
    ProfileSums sums = sumsOverProfile(space, profile, sphere, circles);
    double damping = 1e-2;
    for (int round = 0; round < mostSteps; ++round) {
        const Unknowns step = stepFor(space, sphere, sums.normal, sums.pulls, damping);
        if (step.dot(sums.pulls) < 3e-3 * sums.misses && damping < 2e-3)
            break;
        if (const ProfileSums tried = sumsOverProfile(space, profile, sphere + step, circles);
            tried.misses < sums.misses) {
            sphere += step;
            sums = tried;
            damping /= 10;
        } else {
            damping = std::max(damping * 10, 1e-4);
        }
    }
    return {sphere, sums.signal - sums.misses, sums.misses};
}

bool leavesOnlyNoise(const SphereSpace& space, const RadialProfile& profile, const ProfileFit& fit) {
    return fit.left < 2 * profile.noiseWithin(profile.circlesOf(space, fit.sphere)) + 1e-4 * fit.explained;
}

} // namespace hololoupe
