// People save results beside their frames, where they would pass for more frames and spoil every average.
#pragma once

#include <filesystem>
#include <vector>

namespace hololoupe {

bool isExport(const std::filesystem::path& file);

/// One file speaks for all that are numbered like it. Empty when there is nothing but exports.
std::vector<std::filesystem::path> recordingsAmong(const std::vector<std::filesystem::path>& files);

} // namespace hololoupe
