#pragma once

#include "core/engine/mie/profile_fit.h"

#include <memory>

namespace hololoupe {

/// Finds the sphere that gives a radial profile, with no starting guess.
///
/// The profile is matched against a catalogue over depth, radius and phase delay, and the best distinct
/// matches are refined. The catalogue has classes of size and density. All but the first cost far more, so
/// they are made and searched only when a usual sphere does not explain the profile. Any thread may use it.
class ProfileSearch {
public:
    /// The catalogue suits the bounds of the radius and the index. Each search brings its own depths.
    explicit ProfileSearch(const SphereSpace& space);
    ~ProfileSearch();

    /// A sphere that was fitted before, and is `doubted`, makes the search a thorough one.
    ProfileFit find(const SphereSpace& space, const RadialProfile& profile,
                    const std::optional<Unknowns>& doubted = {}) const;

private:
    class SizeClass;

    std::vector<std::unique_ptr<SizeClass>> classes_;
};

/// True if a sphere that absorbs, and has another radius or index, leaves far less of the profile than this
/// clear one.
bool seemsToAbsorb(SphereSpace space, const RadialProfile& profile, const Unknowns& sphere);

} // namespace hololoupe
