#pragma once

#include "app/options/recipe_options.h"

namespace hololoupe::cli {

struct NamedOutput {
    std::string_view option;
    std::filesystem::path file; ///< Empty when the option was not given.
};

/// Refuses, before any work is spent, outputs that would destroy something or each other, or that cannot be
/// written.
void checkOutputs(const std::vector<NamedOutput>& outputs, const std::vector<std::filesystem::path>& inputs,
                  Replacing replacing);

/// Likewise for a command that applies a recipe, with its --save-recipe. That alone may replace the recipe
/// that was read.
void checkOutputs(std::vector<NamedOutput> outputs, const OpenRecipe& opened, const RecipeOptions& options,
                  const std::filesystem::path& furtherInput = {});

/// Does --save-recipe, unless something else has saved that recipe since it was read.
void saveRecipeIfAsked(const OpenRecipe& opened, const RecipeOptions& options);

} // namespace hololoupe::cli
