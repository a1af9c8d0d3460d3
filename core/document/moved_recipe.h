// Points a recipe to data that has moved.
#pragma once

#include "core/recipe/recipe.h"

namespace hololoupe {

/// With this input, and with its other files that are missing where they would be had they moved along.
Recipe movedTo(Recipe recipe, const std::filesystem::path& input);

/// With these inputs instead of its own. They may be its own recording in a new place, as in movedTo, or any
/// other. The fingerprint is kept for those that could be mistaken for its own.
Recipe appliedTo(Recipe recipe, std::vector<std::filesystem::path> files);

} // namespace hololoupe
