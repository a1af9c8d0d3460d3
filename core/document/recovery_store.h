#pragma once

#include "core/document/document.h"
#include "core/platform/file_lock.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// Keeps a copy of an unsaved document, which only a crash leaves behind. A lock tells a running program's
/// copy from a dead one's.
class RecoveryStore {
public:
    struct Orphan {
        std::filesystem::path file;
        Recipe recipe;
    };

    RecoveryStore();
    RecoveryStore(const RecoveryStore&) = delete;
    RecoveryStore& operator=(const RecoveryStore&) = delete;
    ~RecoveryStore();

    static std::filesystem::path folder();

    /// A document at one moment, which any thread may write.
    struct Copy {
        explicit Copy(const Document& document)
            : isModified(document.isModified()), recipe(document.recipe()),
              work(document.work()), savedAs{document.recipeFile(), document.recipeRevision()} {}

        bool isModified;
        Recipe recipe;
        Work work;
        SavedAs savedAs;
    };

    /// Writes the copy, or deletes it if the document is saved. Throws an Error if it cannot be written.
    void keep(const Copy& copy);
    /// Of the last two weeks.
    std::optional<Orphan> newestOrphan() const;
    /// Deletes an orphan that has become the open document, if this store has a copy of its own by now.
    void takeOver(const std::filesystem::path& orphan) const;
    /// The orphan stays on the disk, but is not offered again.
    static void decline(const std::filesystem::path& orphan);

private:
    std::filesystem::path file_;
    std::optional<FileLock> lock_;
};

} // namespace hololoupe
