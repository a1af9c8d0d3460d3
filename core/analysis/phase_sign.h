// Fringes fit a wave and its conjugate equally well. This chooses between the two.
#pragma once

#include "core/engine/engine.h"

namespace hololoupe {

/// The value that `recipe.invertsPhase` should have, whatever it has now. Where the recipe's z is well
/// outside the sensor's depth of field and is sharp under only one sign, that sign wins. Otherwise objects
/// become bumps, or pits if the recipe has a negative index step.
///
/// There is nothing where the recording does not tell, or cannot be reconstructed at all. Throws DeviceError.
std::optional<bool> shouldInvertPhase(Engine& engine, const Recording& recording, const Recipe& recipe);

/// True where the recipe leaves the sign open and the recording does not fix it. Given phase steps tell the
/// sign, and a field has its own.
bool choosesSign(const Recipe& recipe);

/// An object that is sharp in the recipe's plane z is as sharp at -z with the other sideband. This prefers
/// the sideband that shows clear objects as bumps, and else the one that puts a distant object in front of
/// the hologram.
bool prefersOtherSideband(Engine& engine, const Recording& recording, const Recipe& recipe);

} // namespace hololoupe
