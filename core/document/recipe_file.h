#pragma once

#include "core/document/results.h"
#include "core/document/viewing.h"
#include "core/formats/embedded_record.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// What a document holds beside its recipe.
struct Work {
    std::optional<Viewing> viewing;
    std::shared_ptr<const Results> results; ///< It is null if there are none.
};

/// The file that a recovery copy's document is saved in, as that file was then.
struct SavedAs {
    std::filesystem::path file;
    std::string revision;
};

struct StoredDocument {
    Recipe recipe;
    Work work;
    std::string revision;
    SavedAs savedAs;
};

/// By its first bytes: a recipe is JSON, and no image format starts like that.
bool looksLikeRecipe(const std::filesystem::path& file);

/// From a recipe's own file, or out of an export. Throws an Error that names the file and the cause.
Recipe loadRecipe(const std::filesystem::path& file);

/// The same with all else that the file holds.
StoredDocument loadDocument(const std::filesystem::path& file);
/// It is false for a file that cannot be read.
bool holdsResults(const std::filesystem::path& file);

/// The recipe that an export was made with. Nothing for an ordinary image, a folder, or a file that cannot be
/// read. It reads no pixels.
std::optional<Recipe> recipeInside(const std::filesystem::path& file);

/// Changes with the text of a recipe's file. It is empty for a file that cannot be read.
std::string revisionOfRecipe(const std::filesystem::path& file);

/// True if another window or program has written the file since it had that revision.
bool wasSavedSince(const std::string& revision, const std::filesystem::path& file);

/// Whole or not at all, and never over one of the recipe's own inputs or a newer recipe.
void saveRecipe(const Recipe& recipe, const std::filesystem::path& file, const Work& work = {});

/// For a place of the program's own, where only this user may read it. It is quick, since it does not look at
/// the data.
void savePrivateCopy(const Recipe& recipe, const std::filesystem::path& file, const Work& work,
                     const SavedAs& savedAs);

/// Such a file holds what this program could not write again.
void refuseToOverwriteNewerRecipe(const std::filesystem::path& file);

/// The files that a recipe reads.
std::vector<std::filesystem::path> inputsOf(const Recipe& recipe);

} // namespace hololoupe
