#pragma once

#include <filesystem>

namespace hololoupe {

/// The file of the program that is running.
std::filesystem::path ownProgram();

/// Loads a shared library, and returns its symbol of this name or null. It throws an Error with the system's
/// words if the library does not load. A module is never unloaded: drivers leave threads and exit handlers
/// behind.
void* loadSymbol(const std::filesystem::path& library, const char* name);

} // namespace hololoupe
