#pragma once

#include "core/recipe/locate_settings.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// Lays a HoloTracker last_param.json over the recipe and the settings. After an Error, neither has changed.
void importHoloTrackerSettings(const std::filesystem::path& file, Recipe& recipe, LocateSettings& settings);

} // namespace hololoupe
