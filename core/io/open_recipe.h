// Opens what a user names, a recording or a recipe, as both together.
#pragma once

#include "core/io/recording_loader.h"

namespace hololoupe {

/// An input that is open, with the recipe to apply to it.
struct OpenRecipe {
    std::shared_ptr<RecordingLoader> loader;
    Recipe recipe;
    std::filesystem::path recipeFile; ///< Empty unless the recipe came from one.
    std::string formerFingerprint;    ///< Empty unless the recipe was saved with another recording.
    bool isUnsaved = false;           ///< No file holds the recipe as it is.
};

/// A recipe whose recording is not where it says.
class MissingInput : public Error {
public:
    MissingInput(Recipe lacking, std::filesystem::path file);

    Recipe recipe;
    std::filesystem::path recipeFile;
};

/// With this input, and with its other files that are missing where they would be had they moved along.
Recipe movedTo(Recipe recipe, const std::filesystem::path& input);

/// With these inputs instead of its own. Its own recording, or a namesake of one that is missing, is still
/// held against the fingerprint, and takes the other files along as in movedTo.
Recipe appliedTo(Recipe recipe, std::vector<std::filesystem::path> files);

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
