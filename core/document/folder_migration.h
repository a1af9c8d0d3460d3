#pragma once

#include "core/formats/frame_names.h"
#include "core/recipe/recipe.h"

#include "core/film/fingerprint.h"
#include <functional>

namespace hololoupe {

/// Recipes before version 3 took every image of a folder for a frame, and read no signs or decimals in their
/// names. This gives such a recipe's fingerprint and the frames of its cleans their present values. `images`
/// are all of the folder's, and `now` is what is made of them today.
void migrateFolder(Recipe& recipe, std::vector<std::filesystem::path> images, const FolderFrames& now,
                   const std::function<std::string(const std::filesystem::path&)>& fingerprintOf);

} // namespace hololoupe
