// The scores of the edges in a plane of the angular spectrum, and how much they ripple by chance.
#pragma once

#include "core/analysis/focus/focus_scores.h"
#include "core/analysis/focus/focus_window.h"

namespace hololoupe {

/// A score ripples by `least` of itself, and by more where few blurred cells fill the region.
struct ScoreNoise {
    double least;
    double ofOneCell;
};
inline constexpr ScoreNoise edgeNoise{0.04, 2.2}, outlineNoise{0.04, 3}, shareNoise{0.02, 0.7};

Ripple rippleOf(ScoreNoise noise, const FocusSubject& subject, const FocusWindow& window);

/// How much the slope of the wave gathers into edges, from the tally of `tallySlopes`.
double edgeScore(math::Tally slopes);
/// The same for the slope of the intensity, which draws a dark object's outline.
double outlineScore(math::Tally slopes);

/// False where the edges of the plane z are nearly all of phase, as those of a transparent object are.
bool absorbsAt(FocusWindow& window, double z);

} // namespace hololoupe
