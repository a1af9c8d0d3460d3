#include "core/document/recovery_store.h"

#include "core/document/recipe_file.h"
#include "core/platform/user_folders.h"
#include <chrono>
#include <random>

namespace hololoupe {
namespace {

std::filesystem::path withEnding(std::filesystem::path file, const char* ending) {
    return file += ending;
}

} // namespace

RecoveryStore::RecoveryStore() {
    std::random_device random;
    file_ = folder() / fmt::format("{:08x}{:08x}{:08x}{}", random(), random(), random(), recipeExtension);
}

RecoveryStore::~RecoveryStore() {
    std::error_code absent;
    remove(file_, absent);
}

std::filesystem::path RecoveryStore::folder() {
    return settingsFolder() / "recovery";
}

void RecoveryStore::keep(const Copy& copy) {
    std::error_code ignored; // Writing the copy tells the cause.
    if (!copy.isModified) {
        remove(file_, ignored);
        return;
    }
    create_directories(folder(), ignored);
    permissions(folder(), std::filesystem::perms::owner_all, ignored);
    if (!lock_ || !lock_->isHeld())
        lock_.emplace(withEnding(file_, ".lock"));
    savePrivateCopy(copy.recipe, file_, copy.work, copy.savedAs);
}

std::optional<RecoveryStore::Orphan> RecoveryStore::newestOrphan() const {
    using Time = std::filesystem::file_time_type;
    std::multimap<Time, std::filesystem::path, std::greater<>> copies;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder(), absent))
        if (const std::filesystem::path& file = entry.path(); file.extension() == recipeExtension &&
                                                              file != file_ &&
                                                              !file.filename().string().starts_with('.'))
            copies.emplace(entry.last_write_time(absent), file);

    for (const auto& [time, file] : copies) {
        try {
            if (time > Time::clock::now() - std::chrono::weeks(2) &&
                FileLock(withEnding(file, ".lock")).isHeld())
                return Orphan{file, loadRecipe(file)};
        } catch (const Error&) {
            continue; // It may belong to a newer version, which can still have it.
        }
    }
    return std::nullopt;
}

void RecoveryStore::takeOver(const std::filesystem::path& orphan) const {
    if (std::error_code absent; exists(file_, absent))
        remove(orphan, absent);
}

void RecoveryStore::decline(const std::filesystem::path& orphan) {
    std::error_code absent;
    rename(orphan, withEnding(orphan, ".declined"), absent);
}

} // namespace hololoupe
