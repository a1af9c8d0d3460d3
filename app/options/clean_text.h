#pragma once

#include "core/recipe/recipe.h"

namespace hololoupe {

/// Takes the text of --clean or --stroke, or "none", which drops the cleans before it.
void addClean(Recipe& recipe, std::string_view text, bool isStroke);

/// The option with its text, after a space.
std::string cleanWords(const Clean& clean, Mode mode);

} // namespace hololoupe
