#pragma once

#include "core/recipe/recipe.h"

namespace hololoupe {

enum class CleanShape { Disk, Stroke, Area };

/// Takes the text of --clean, --stroke or --outline, or "none", which drops the cleans before it.
void addClean(Recipe& recipe, std::string_view text, CleanShape shape);

/// The option with its text, after a space.
std::string cleanWords(const Clean& clean, Mode mode);

} // namespace hololoupe
