// What the parts of an autofocus search take, and what they hand to each other.
#pragma once

#include "core/analysis/focus/focus.h"

namespace hololoupe {

/// A peak this significant is enough to move a focus that another score has already found.
inline constexpr double faintSignificance = 3;
/// A peak is clear when it stands this many times higher than the ripples that chance puts on its curve.
inline constexpr double clearSignificance = 5;
/// A peak this significant needs no second opinion.
inline constexpr double sureSignificance = 10;
/// Within this many depths of field of an in-line hologram, an object cannot be told from its twin.
inline constexpr double inseparableFields = 1.5;

/// The region of a wave that is to be made sharp. The region lies inside the wave.
struct FocusSubject {
    Device& device;
    Wave wave;
    Recipe recipe;
    Region region;
};

/// The best depth by one score.
struct FocusCandidate {
    double z = 0;
    double significance = 0; ///< The height of its peak over the ripples that chance would give.
    bool atEdge = false;
    std::vector<FocusScore> curve;

    bool isClear() const { return significance >= clearSignificance; }
    /// True for a clear peak inside the range, which leaves no reason to look further.
    bool isSettled() const { return isClear() && !atEdge; }
};

/// Adds the confidence, the range and the warnings. The sign and the propagator are the recipe's.
Focus focusFrom(const FocusCandidate& candidate, const Recipe& recipe, Size size);

} // namespace hololoupe
