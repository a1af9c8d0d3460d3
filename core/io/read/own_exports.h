// People save results beside their frames, where they would pass for more frames and spoil every average.
#pragma once

#include <filesystem>

namespace hololoupe {

bool isExport(const std::filesystem::path& file);

} // namespace hololoupe
