#include "app/cli/outputs.h"

#include "app/options/usage_error.h"
#include "core/document/recipe_file.h"
#include "core/platform/atomic_file.h"

namespace hololoupe::cli {
namespace {

constexpr std::string_view saveRecipeOption = "--save-recipe";

/// `guard` throws an Error for an output that must not be replaced.
template <class Guard>
void checkEach(const std::vector<NamedOutput>& outputs, Guard guard) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        if (output->file.empty())
            continue;
        refuseToOverwriteNewerRecipe(output->file);
        onBehalfOf(std::string(output->option), [&] { guard(*output); });
        // The files of one option, which may be thousands, differ by their numbers.
        for (auto earlier = outputs.begin(); earlier->option != output->option; ++earlier)
            if (!earlier->file.empty() && isSameDestination(output->file, earlier->file))
                throw UsageError("{}: {}: this would overwrite the file of {}", output->option,
                                 output->file.string(), earlier->option);
        const AtomicFile trial(output->file); // It is never committed, so it leaves no trace.
    }
}

/// An export that gave its recipe is more than a recipe.
bool isRecipeThatWasRead(const std::filesystem::path& file, const OpenRecipe& opened) {
    return !opened.recipeFile.empty() && looksLikeRecipe(opened.recipeFile) &&
           isSameDestination(file, opened.recipeFile);
}

} // namespace

void checkOutputs(const std::vector<NamedOutput>& outputs, const std::vector<std::filesystem::path>& inputs,
                  Replacing replacing) {
    const OutputGuard guard(inputs, replacing);
    checkEach(outputs, [&](const NamedOutput& output) { guard.check(output.file); });
}

void checkOutputs(std::vector<NamedOutput> outputs, const OpenRecipe& opened, const RecipeOptions& options,
                  const std::filesystem::path& furtherInput) {
    std::vector<std::filesystem::path> inputs = inputsOf(opened.recipe);
    inputs.push_back(furtherInput);
    const OutputGuard guard(inputs, options.replacing());
    outputs.push_back({saveRecipeOption, options.recipeToSave()});
    checkEach(outputs, [&](const NamedOutput& output) {
        const bool savesRecipe = output.option == saveRecipeOption;
        // Its results are saved again with it, unless it is applied to another recording.
        if (savesRecipe && isRecipeThatWasRead(output.file, opened) &&
            (opened.work.results || !holdsResults(output.file) || options.replacing() == Replacing::AnyFile))
            return;
        if (!opened.recipeFile.empty() && isSameDestination(output.file, opened.recipeFile))
            throw Error("{}: this would overwrite the recipe", output.file.string());
        savesRecipe ? guard.checkForRecipe(output.file, opened.recipe) : guard.check(output.file);
    });
}

void saveRecipeIfAsked(const OpenRecipe& opened, const RecipeOptions& options) {
    const std::filesystem::path& file = options.recipeToSave();
    if (file.empty())
        return;
    if (options.replacing() == Replacing::OwnFiles && isRecipeThatWasRead(file, opened) &&
        wasSavedSince(opened.recipeRevision, file))
        throw Error("{}: it was saved from elsewhere during this run, and is left as it is", file.string());
    saveRecipe(opened.recipe, file, opened.work);
}

} // namespace hololoupe::cli
