// Distances in the plane of frequencies, which repeats every cycle a pixel.
#pragma once

#include "core/recipe/fringes.h"

#include <algorithm>
#include <cmath>

namespace hololoupe {

inline Frequency operator+(Frequency a, Frequency b) {
    return {a.x + b.x, a.y + b.y};
}

inline Frequency operator*(double factor, Frequency frequency) {
    return {factor * frequency.x, factor * frequency.y};
}

inline Frequency operator-(Frequency frequency) {
    return {-frequency.x, -frequency.y};
}

inline double distanceBetween(Frequency a, Frequency b) {
    return std::hypot(std::remainder(a.x - b.x, 1), std::remainder(a.y - b.y, 1));
}

/// The distance to the nearer of `b` and its mirror image, which stand for the same fringes.
inline double distanceBetweenFringes(Frequency a, Frequency b) {
    return std::min(distanceBetween(a, b), distanceBetween(a, -b));
}

inline double distanceToMirror(Frequency frequency) {
    return distanceBetween(frequency, -frequency);
}

/// How far a sideband can reach before it meets the hologram's own intensity or its mirror image.
inline double roomAround(Frequency carrier) {
    return std::min(0.6 * distanceBetween(carrier, {}), 0.5 * distanceToMirror(carrier));
}

/// A radius that stays clear of both. The mirror image may be the nearer one, across the Nyquist limit.
inline double usualRadiusAround(Frequency carrier) {
    return std::max(0.4 * std::min(distanceBetween(carrier, {}), distanceToMirror(carrier)), 1e-3);
}

} // namespace hololoupe
