#include "core/io/open_recipe.h"

#include "core/io/film/members.h"
#include "core/io/fingerprint.h"
#include "core/io/read/file_names.h"
#include "core/io/recipe_file.h"

#include <algorithm>
#include <utility>

namespace hololoupe {
namespace {

/// Absolute, and without the slash that a shell puts after a folder's name.
std::filesystem::path placeOf(const std::filesystem::path& file) {
    const std::filesystem::path place = absolute(file).lexically_normal();
    return place.has_filename() ? place : place.parent_path();
}

bool standsFor(const std::filesystem::path& input, const std::filesystem::path& stored) {
    if (stored.empty())
        return false;
    const std::filesystem::path now = placeOf(input), then = placeOf(stored);
    std::error_code unknown;
    return now.filename() == then.filename() &&
           (isMissing(stored) || equivalent(now.parent_path(), then.parent_path(), unknown));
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
    if (isMissing(recipe.input))
        throw MissingInput(recipe, recipeFile);
    const auto loader = std::make_shared<RecordingLoader>(recipe.input, recipe.moreInputs);
    recipe.optics = completed(recipe.optics, loader->info().optics);
    const std::string expected = std::exchange(recipe.fingerprint, fingerprintOf(recipe.input));
    const bool hasChanged = expected != recipe.fingerprint && hasChangedSince(expected, recipe.input);
    return {loader, recipe, recipeFile, hasChanged ? expected : ""};
}

MissingInput::MissingInput(Recipe lacking, std::filesystem::path file)
    : Error("{}: {}. If it has moved, give it as INPUT beside --recipe.", lacking.input.string(),
            isPattern(lacking.input) ? "no file has this name with a number for the *"
                                     : "there is no such file or folder"),
      recipe(std::move(lacking)), recipeFile(std::move(file)) {}

Recipe movedTo(Recipe recipe, const std::filesystem::path& input) {
    const auto follow = [from = placeOf(recipe.input).parent_path(),
                         to = placeOf(input).parent_path()](std::filesystem::path& file) {
        if (!isMissing(file))
            return;
        const std::filesystem::path moved = (to / placeOf(file).lexically_relative(from)).lexically_normal();
        if (!isMissing(moved))
            file = moved;
    };
    std::ranges::for_each(recipe.moreInputs, follow);
    follow(recipe.background.file);
    follow(recipe.dark);
    recipe.input = input;
    return recipe;
}

Recipe appliedTo(Recipe recipe, std::vector<std::filesystem::path> files) {
    Recipe applied = recipe;
    setInputs(applied, std::move(files));
    if (!standsFor(applied.input, recipe.input))
        return applied;
    recipe = movedTo(std::move(recipe), applied.input);
    recipe.moreInputs = applied.moreInputs;
    return recipe;
}

void setInputs(Recipe& recipe, std::vector<std::filesystem::path> files) {
    if (files.empty())
        throw Error("no file was named");
    sortNaturally(files);
    recipe.input = files.front();
    recipe.fingerprint.clear();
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
