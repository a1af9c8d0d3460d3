#pragma once

#include <filesystem>

namespace hololoupe {

/// Where this user's settings for HoloLoupe lie. The folder may not exist yet.
std::filesystem::path settingsFolder();

/// Where HoloLoupe keeps what it can make again. The path is empty for a user with no home.
std::filesystem::path cacheFolder();

} // namespace hololoupe
