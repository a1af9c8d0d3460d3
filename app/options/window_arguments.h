#pragma once

#include "core/document/open_recipe.h"
#include "core/engine/backends.h"

#include <functional>

namespace hololoupe {

/// What `hololoupe [INPUT | RECIPE] [recipe options]` asks for.
struct WindowArguments {
    std::optional<int> exitStatus; ///< Set when the help, the version or a usage error was printed.
    Backend backend = Backend::Auto;
    bool timesDrag = false;
    /// Opens the file named, or else `fallback`, with the options applied. Any thread may call it.
    std::function<OpenRecipe(const std::filesystem::path& fallback)> open;
    std::optional<std::filesystem::path>
        bareInput; ///< One input with no settings, which may have a document beside it.
};

WindowArguments parseWindowArguments(int argc, char** argv);

} // namespace hololoupe
