#pragma once

#include "core/base/error.h"

#include <filesystem>
#include <new>

namespace hololoupe {

/// Runs `action`, and puts the file's name before the cause if it fails.
template <class Action>
auto namingFile(const std::filesystem::path& path, Action action) {
    try {
        return action();
    } catch (const Error& problem) {
        throw Error("{}: {}", path.string(), problem.what());
    } catch (const std::bad_alloc&) {
        throw Error("{}: there is not enough memory to read it", path.string());
    }
}

} // namespace hololoupe
