// The two steps that come before any other job, since those take their recipe as it is.
#pragma once

#include "core/base/warning.h"
#include "core/document/open_recipe.h"
#include "core/engine/engine.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

struct Prepared {
    Recipe recipe;
    Warnings warnings;
};

/// Lets the recording decide what the recipe leaves open about it, and tells the doubts about the files and
/// the result.
Prepared understand(const OpenRecipe& opened, const Progress& progress = {});

/// Suits the sign of the phase and the propagator to the recipe's plane where it leaves them open, and tells
/// the doubts about that view of the plane. All the frames of a film share the choice.
Prepared settlePlane(Engine& engine, RecordingLoader& loader, const Recipe& recipe, View view,
                     const Progress& progress = {});

} // namespace hololoupe
