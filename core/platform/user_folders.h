#pragma once

#include <filesystem>

namespace hololoupe {

/// Where this user's settings for HoloLoupe lie. The folder may not exist yet.
std::filesystem::path settingsFolder();

} // namespace hololoupe
