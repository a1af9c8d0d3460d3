// Opens what a user names, a recording or a recipe, as both together.
#pragma once

#include "core/document/recipe_file.h"
#include "core/film/recording_loader.h"
#include "core/recipe/settings/setting.h"

namespace hololoupe {

/// A recipe whose recording is not as it was when it was stored.
struct Outdated {
    Recipe stored;
    std::string change; ///< From changeOfRecording.

    Warning warning() const;
};

/// What the user has settled for this very recording, by saving it in a recipe, giving it or answering a
/// question. It is not asked about again.
struct Confirmed {
    Optics optics;
    bool frames = false; ///< A folder's several sequences are one film.
};

/// An input that is open, with the recipe to apply to it.
struct OpenRecipe {
    std::shared_ptr<RecordingLoader> loader;
    Recipe recipe;
    std::filesystem::path recipeFile; ///< Empty unless the recipe came from one.
    std::optional<Outdated> outdated;
    std::vector<std::filesystem::path> changedCorrections; ///< Its background or dark frame, if changed.
    bool isUnsaved = false;                                ///< No file holds the recipe as it is.
    std::string recipeRevision;                            ///< Of the recipe's file, when it was read.
    Confirmed confirmed;
    Work work; ///< It is empty if the recipe was made for another recording.
    SavedAs savedAs;
};

/// About the files and the recipe, before any frame is read.
Warnings doubtsAbout(const OpenRecipe& opened);
/// The part of that which follows the recipe as it is edited.
Warnings doubtsAbout(const Recipe& recipe, const SourceInfo& source);
Warning exportWarning(const std::filesystem::path& file, const Recipe& madeBy);
Warning changedCorrectionWarning(const std::filesystem::path& file);

/// A recipe whose recording is not where it says: nothing is there, or something else that cannot be read.
class MissingInput : public Error {
public:
    MissingInput(Recipe lacking, std::filesystem::path file, std::string why);

    Recipe recipe;
    std::filesystem::path recipeFile;
    std::string cause;
};

/// An input that cannot be opened until the user has said how to read it.
class UnclearInput : public Unsettled {
public:
    /// Opens it with these further settings.
    using Retry = std::function<OpenRecipe(const std::vector<GivenSetting>&)>;

    UnclearInput(const Unsettled& open, Recipe tried, Retry again)
        : Unsettled(open), recipe(std::move(tried)), retry(std::move(again)) {}

    Recipe recipe; ///< It names the files, and holds the reading so far.
    Retry retry;
};

/// Opens a recording with its default recipe, or a recipe with its recording. Like the next two, it takes
/// from the settings only how the input is read.
OpenRecipe openFile(const std::filesystem::path& file, std::span<const GivenSetting> settings = {});

/// Opens several recordings as one film. One file alone may be a recipe.
OpenRecipe openFiles(std::vector<std::filesystem::path> files, std::span<const GivenSetting> settings = {});

/// Opens the recording of a recipe that came from `recipeFile`, and takes from it the optics that the recipe
/// lacks.
OpenRecipe openRecipe(Recipe recipe, const std::filesystem::path& recipeFile,
                      std::span<const GivenSetting> settings = {});

/// The document NAME.hololoupe beside the recording NAME.tif or NAME, if it is about that recording.
/// Throws an Error if one is there and cannot be read.
std::optional<std::filesystem::path> documentBeside(const std::filesystem::path& input);

/// Makes the files the recipe's inputs, in their intended order.
void setInputs(Recipe& recipe, std::vector<std::filesystem::path> files);

/// Lays the settings that a user gave over the recipe, in the order of their table. Optics that are given
/// count as confirmed, which is the way to overrule a file that is wrong. The input is opened again if the
/// recipe now reads it in another way.
void applySettings(OpenRecipe& opened, std::vector<GivenSetting> settings);

} // namespace hololoupe
