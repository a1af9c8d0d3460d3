#pragma once

#include "core/recipe/settings/setting.h"

namespace hololoupe {

/// Adds the settings whose keys start with `prefix`. One that is left open is null.
void writeSettings(RecipeJson& json, const Recipe& recipe, const std::filesystem::path& folder,
                   std::string_view prefix = {});

/// Reads those settings. One that is absent or null keeps its value, and is left open if it can be.
void readSettings(JsonReader& reader, Recipe& recipe, const std::filesystem::path& folder,
                  std::string_view prefix = {});

} // namespace hololoupe
