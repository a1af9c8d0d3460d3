#include "core/recipe/path_json.h"

#include "core/recipe/places.h"
#include <algorithm>
#include <nlohmann/json.hpp>

namespace hololoupe {
namespace {

std::filesystem::path pathFrom(const std::string& text, const std::filesystem::path& folder) {
    if (text.empty())
        return {};
    if (isHiddenPlace(text))
        return foundAgain(text, folder);
    std::error_code problem;
    const std::filesystem::path real =
        std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "."), problem);
    return ((problem ? folder : real) / text).lexically_normal();
}

} // namespace

nlohmann::ordered_json writePath(const std::filesystem::path& path, const std::filesystem::path& folder) {
    if (path.empty())
        return nullptr;
    if (isHiddenPlace(path))
        return path.generic_string();
    // Links are resolved first, since ".." leaves a linked folder by its real parent.
    const std::filesystem::path absolute = std::filesystem::absolute(path);
    std::error_code problem;
    const std::filesystem::path parent =
        std::filesystem::relative(absolute.parent_path(), std::filesystem::absolute(folder / "."), problem);
    return (problem ? absolute : parent / absolute.filename()).lexically_normal().generic_string();
}

std::filesystem::path readPath(JsonReader& reader, const std::string& key,
                               const std::filesystem::path& folder) {
    std::string text;
    reader.read(key, text);
    return pathFrom(text, folder);
}

std::vector<std::filesystem::path> readPaths(JsonReader& reader, const std::string& key,
                                             const std::filesystem::path& folder) {
    std::vector<std::string> texts;
    reader.read(key, texts);
    std::vector<std::filesystem::path> paths(texts.size());
    std::ranges::transform(texts, paths.begin(),
                           [&](const std::string& text) { return pathFrom(text, folder); });
    return paths;
}

} // namespace hololoupe
