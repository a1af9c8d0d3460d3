// The choices and the doubts that depend on which plane is looked at.
#pragma once

#include "core/analysis/focus/focus.h"

namespace hololoupe {

/// Decides the sign of the phase and the propagator for the recipe's z, where it leaves them open.
Recipe suitedToPlane(Engine& engine, const Recording& recording, Recipe recipe);

/// Takes the depth that was found, with the sign and the propagator under which it is sharp.
void goToFocus(Recipe& recipe, const Focus& focus);

inline constexpr const char* undersampledCode = "undersampled";

/// What is likely wrong with this view of the recipe's plane.
Warnings doubtsAboutPlane(Engine& engine, const Recording& recording, const Recipe& recipe, View view);

} // namespace hololoupe
