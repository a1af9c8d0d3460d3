#include "core/base/paths.h"
#include "core/base/text.h"

namespace hololoupe {

std::filesystem::path folderOf(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::filesystem::path placeOf(const std::filesystem::path& file) {
    const std::filesystem::path place = absolute(file).lexically_normal();
    return place.has_filename() ? place : place.parent_path();
}

std::string extensionOf(const std::filesystem::path& file) {
    return lowercase(file.extension().string());
}

} // namespace hololoupe
