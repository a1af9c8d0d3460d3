#pragma once

#include "core/recipe/recipe.h"

#include <string>
#include <string_view>

namespace hololoupe {

inline constexpr int recipeVersion = 3;
inline constexpr std::size_t maxRecipeBytes = std::size_t{16} << 20;

/// Paths are written relative to `folder`, so that a recipe can move together with its data.
std::string recipeToJson(const Recipe& recipe, const std::filesystem::path& folder);

/// Throws an Error that names the key at fault.
Recipe recipeFromJson(std::string_view text, const std::filesystem::path& folder);

/// The format version that the text claims; 0 for what is no recipe at all.
int recipeVersionOf(std::string_view text);

} // namespace hololoupe
