#include "core/platform/user_folders.h"
#include <cstdlib>

namespace hololoupe {

std::filesystem::path settingsFolder() {
    const char *settings = std::getenv("XDG_CONFIG_HOME"), *home = std::getenv("HOME");
    return (settings && *settings ? settings : std::filesystem::path(home ? home : "/") / ".config") /
           "hololoupe";
}

} // namespace hololoupe
