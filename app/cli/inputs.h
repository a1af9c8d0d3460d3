#pragma once

#include "app/cli/warnings.h"
#include "app/options/recipe_options.h"

namespace hololoupe::cli {

/// Opens what the options name. Where the window would ask a question, it throws an Error with the answers.
OpenRecipe openUnambiguously(const RecipeOptions& options);

/// Lets the recording decide what the options left open, and tells the doubts about the result.
void recogniseInput(OpenRecipe& opened, const std::stop_token& stop, Doubts& doubts);

/// Likewise for what depends on the plane that a view shows. With --z auto it finds that plane first.
void suitToPlane(Engine& engine, const RecipeOptions& options, OpenRecipe& opened, View view,
                 const std::stop_token& stop, Doubts& doubts);

} // namespace hololoupe::cli
