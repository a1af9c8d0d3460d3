#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace hololoupe {

/// The file's text without its byte order mark. UTF-16 becomes UTF-8, and other bytes are left as they are.
/// Its Errors leave the path to the caller.
std::string readText(const std::filesystem::path& file, std::uint64_t maxBytes);

} // namespace hololoupe
