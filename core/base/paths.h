#pragma once

#include <filesystem>
#include <string>

namespace hololoupe {

std::filesystem::path folderOf(const std::filesystem::path& file);

/// Absolute, and without the slash that a shell puts after a folder's name.
std::filesystem::path placeOf(const std::filesystem::path& file);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& file);

} // namespace hololoupe
