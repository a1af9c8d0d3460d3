#include "core/document/folder_migration.h"

#include <algorithm>
#include <cctype>

namespace hololoupe {
namespace {

/// Sorts by the value of each run of digits, whatever the letter case.
std::string olderKeyOf(const std::filesystem::path& file) {
    constexpr std::size_t paddedLength = 40;
    std::string key, digits;
    for (const unsigned char letter : file.filename().string() + '\0') {
        if (std::isdigit(letter)) {
            digits += static_cast<char>(letter);
            continue;
        }
        if (!digits.empty())
            key += std::string(paddedLength - std::min(digits.size(), paddedLength), '0') + digits;
        digits.clear();
        key += static_cast<char>(std::tolower(letter));
    }
    return key;
}

std::vector<std::filesystem::path> inOlderOrder(std::vector<std::filesystem::path> files) {
    std::vector<std::pair<std::string, std::filesystem::path>> keyed;
    keyed.reserve(files.size());
    for (const std::filesystem::path& file : files)
        keyed.emplace_back(olderKeyOf(file), file);
    std::sort(keyed.begin(), keyed.end());
    std::ranges::transform(keyed, files.begin(), [](auto& entry) { return std::move(entry.second); });
    return files;
}

} // namespace

void migrateFolder(Recipe& recipe, std::vector<std::filesystem::path> images, const FolderFrames& now,
                   const std::function<std::string(const std::filesystem::path&)>& fingerprintOf) {
    if (images.size() < 2)
        return;
    std::vector<std::filesystem::path> older = now.frames;
    older.insert(older.end(), now.leftOut.begin(), now.leftOut.end());
    older = inOlderOrder(std::move(older));

    // The first recipes took their fingerprint from an export too, where one came first in the folder.
    if (recipe.fingerprint == fingerprintOf(older.front()) ||
        recipe.fingerprint == fingerprintOf(inOlderOrder(std::move(images)).front()))
        recipe.fingerprint = fingerprintOf(now.frames.front());
    if (int& files = recipe.moreFingerprints.files; files > 0)
        files -= static_cast<int>(now.leftOut.size());

    std::map<std::filesystem::path, int> indexOf;
    for (const std::filesystem::path& file : now.frames)
        indexOf.emplace(file, static_cast<int>(indexOf.size()));
    for (Clean& clean : recipe.cleans) {
        if (!clean.frame || *clean.frame >= std::ssize(older))
            continue;
        if (const auto index = indexOf.find(older[*clean.frame]); index != indexOf.end())
            clean.frame = index->second;
        else
            clean.enabled = false;
    }
}

} // namespace hololoupe
