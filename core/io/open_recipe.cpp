#include "core/io/open_recipe.h"

#include "core/io/film/members.h"
#include "core/io/fingerprint.h"
#include "core/io/read/file_names.h"
#include "core/io/recipe_file.h"

#include <algorithm>
#include <utility>

namespace hololoupe {
namespace {

const char* howToName(const Recipe& recipe) {
    if (!recipe.moreInputs.empty())
        return "all its files";
    return isPattern(recipe.input) ? "its new name, in quotes," : "it";
}

std::shared_ptr<RecordingLoader> loaderOf(const Recipe& recipe, const std::filesystem::path& recipeFile) {
    if (isMissing(recipe.input))
        throw MissingInput(recipe, recipeFile,
                           recipe.input.string() + (isPattern(recipe.input)
                                                        ? ": no file has this name with a number for the *"
                                                        : ": there is no such file or folder"));
    try {
        return std::make_shared<RecordingLoader>(recipe.input, recipe.moreInputs);
    } catch (const Error& error) {
        if (changeOfRecording(recipe))
            throw MissingInput(recipe, recipeFile, error.what());
        throw;
    }
}

} // namespace

OpenRecipe openFile(const std::filesystem::path& file) {
    if (looksLikeRecipe(file))
        return openRecipe(loadRecipe(file), file);
    const auto loader = std::make_shared<RecordingLoader>(file);
    return {loader, loader->defaultRecipe()};
}

OpenRecipe openFiles(std::vector<std::filesystem::path> files) {
    if (files.size() == 1)
        return openFile(files.front());
    if (const auto recipe = std::ranges::find_if(files, looksLikeRecipe); recipe != files.end())
        throw Error("{}: a recipe names its own inputs, and cannot be opened among other files",
                    recipe->string());
    Recipe names;
    setInputs(names, std::move(files));
    const auto loader = std::make_shared<RecordingLoader>(names.input, names.moreInputs);
    return {loader, loader->defaultRecipe()};
}

OpenRecipe openRecipe(Recipe recipe, const std::filesystem::path& recipeFile) {
    if (recipe.input.empty())
        throw Error("{}: this recipe names no input", recipeFile.string());
    const std::shared_ptr<RecordingLoader> loader = loaderOf(recipe, recipeFile);
    OpenRecipe opened{loader, recipe, recipeFile, {}, changedCorrectionsOf(recipe)};
    opened.recipe.optics = completed(recipe.optics, loader->info().optics);
    opened.recipe.fingerprint = fingerprintOf(recipe.input);
    opened.recipe.moreFingerprints = {};
    if (const auto change = changeOfRecording(recipe))
        opened.outdated = {std::move(recipe), *change};
    return opened;
}

MissingInput::MissingInput(Recipe lacking, std::filesystem::path file, std::string why)
    : Error("{}. If it has moved, give {} as INPUT beside --recipe.", why, howToName(lacking)),
      recipe(std::move(lacking)), recipeFile(std::move(file)), cause(std::move(why)) {}

void setInputs(Recipe& recipe, std::vector<std::filesystem::path> files) {
    if (files.empty())
        throw Error("no file was named");
    sortNaturally(files);
    recipe.input = files.front();
    recipe.fingerprint.clear();
    recipe.moreFingerprints.files = 0;
    recipe.moreInputs.assign(files.begin() + 1, files.end());
}

Optics completed(Optics optics, const Optics& fromFile) {
    if (optics.wavelength == 0) {
        optics.wavelength = fromFile.wavelength;
        if (optics.index == 1)
            optics.index = fromFile.index;
    }
    if (optics.pixel == 0) {
        optics.pixel = fromFile.pixel;
        if (optics.magnification == 1)
            optics.magnification = fromFile.magnification;
    }
    return optics;
}

} // namespace hololoupe
