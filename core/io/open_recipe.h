// Opens what a user names, a recording or a recipe, as both together.
#pragma once

#include "core/io/recording_loader.h"

namespace hololoupe {

/// A recipe whose recording is not as it was when it was stored.
struct Outdated {
    Recipe stored;
    std::string change; ///< From changeOfRecording.
};

/// An input that is open, with the recipe to apply to it.
struct OpenRecipe {
    std::shared_ptr<RecordingLoader> loader;
    Recipe recipe;
    std::filesystem::path recipeFile; ///< Empty unless the recipe came from one.
    std::optional<Outdated> outdated;
    std::vector<std::filesystem::path> changedCorrections; ///< Its background or dark frame, if changed.
    bool isUnsaved = false;                                ///< No file holds the recipe as it is.
};

/// A recipe whose recording is not where it says: nothing is there, or something else that cannot be read.
class MissingInput : public Error {
public:
    MissingInput(Recipe lacking, std::filesystem::path file, std::string why);

    Recipe recipe;
    std::filesystem::path recipeFile;
    std::string cause;
};

/// Opens a recording with its default recipe, or a recipe with its recording.
OpenRecipe openFile(const std::filesystem::path& file);

/// Opens several recordings as one film, in natural order. One file alone may be a recipe.
OpenRecipe openFiles(std::vector<std::filesystem::path> files);

/// Opens the recording of a recipe that came from `recipeFile`, and takes from it the optics that the recipe
/// lacks.
OpenRecipe openRecipe(Recipe recipe, const std::filesystem::path& recipeFile);

/// Makes the files the recipe's inputs, in natural order.
void setInputs(Recipe& recipe, std::vector<std::filesystem::path> files);

/// Fills in the wavelength, with its index, and the pixel, with its magnification, where they are not known.
Optics completed(Optics optics, const Optics& fromFile);

} // namespace hololoupe
