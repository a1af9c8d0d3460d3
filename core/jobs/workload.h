#pragma once

#include "core/engine/backends.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

// Tells a small job from a large one before it starts. Work is counted in planes, each about one refocus.

inline constexpr double planesToFocus = 60, planesToFindObjects = 120;

/// For one frame.
double planesToShow(const Recipe& recipe, View view);

/// `auto` leaves a job to the CPU if that would finish it in about the time that a GPU takes to start. The
/// machine has no say in this, so that the same command always takes the same way.
Backend backendFor(Backend asked, Size size, double planes);

} // namespace hololoupe
