// Paths are stored relative to a recipe's folder, so that the recipe can move together with its data.
#pragma once

#include "core/base/json_reader.h"
#include <filesystem>

namespace hololoupe {

/// Null for an empty path.
nlohmann::ordered_json writePath(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Empty for an absent key.
std::filesystem::path readPath(JsonReader& reader, const std::string& key,
                               const std::filesystem::path& folder);
std::vector<std::filesystem::path> readPaths(JsonReader& reader, const std::string& key,
                                             const std::filesystem::path& folder);

} // namespace hololoupe
