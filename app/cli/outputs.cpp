#include "app/cli/outputs.h"

#include "app/options/usage_error.h"
#include "core/io/recipe_file.h"
#include "core/io/write/atomic_file.h"

namespace hololoupe::cli {
namespace {

/// The file is never committed, so it leaves no trace.
void requireWritable(const std::filesystem::path& file) {
    const AtomicFile trial(file);
}

} // namespace

void checkOutputs(const OpenRecipe& opened, const ExportRequest& request,
                  const std::filesystem::path& recipeToSave, const std::filesystem::path& backgroundToSave) {
    const InputGuard inputs(inputsOf(opened.recipe));
    const auto check = [&](const char* option, const std::filesystem::path& file, bool mayReplaceRecipe) {
        onBehalfOf(option, [&] { inputs.check(file); });
        refuseToOverwriteNewerRecipe(file);
        if (!mayReplaceRecipe && !opened.recipeFile.empty() && isSameDestination(file, opened.recipeFile))
            throw UsageError("{}: {}: this would overwrite the recipe", option, file.string());
        requireWritable(file);
    };
    std::vector<std::filesystem::path> outputs = exportedFilesOf(request, opened.loader->info().size);
    for (const std::filesystem::path& output : outputs)
        check("--output", output, false);

    const auto checkExtra = [&](const char* option, const std::filesystem::path& file,
                                bool mayReplaceRecipe) {
        if (std::ranges::any_of(outputs, [&](const auto& output) { return isSameDestination(file, output); }))
            throw UsageError("{}: {}: this would overwrite the output", option, file.string());
        check(option, file, mayReplaceRecipe);
        outputs.push_back(file);
    };
    if (!backgroundToSave.empty()) {
        onBehalfOf("--save-background", [&] { backgroundFormatFor(opened.recipe, backgroundToSave); });
        checkExtra("--save-background", backgroundToSave, false);
    }
    // An export that gave its recipe is more than a recipe, and is not replaced by one.
    if (!recipeToSave.empty())
        checkExtra("--save-recipe", recipeToSave, looksLikeRecipe(opened.recipeFile));
}

void checkRecipeToSave(const Recipe& recipe, const std::filesystem::path& recipeToSave) {
    checkNamedOutputs({{"--save-recipe", recipeToSave}}, inputsOf(recipe));
}

void checkNamedOutputs(const std::vector<NamedOutput>& outputs,
                       const std::vector<std::filesystem::path>& inputs) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        if (output->file.empty())
            continue;
        onBehalfOf(output->option, [&] { refuseToOverwrite(output->file, inputs); });
        refuseToOverwriteNewerRecipe(output->file);
        for (auto earlier = outputs.begin(); earlier != output; ++earlier)
            if (!earlier->file.empty() && isSameDestination(output->file, earlier->file))
                throw UsageError("{}: {}: this would overwrite the file of {}", output->option,
                                 output->file.string(), earlier->option);
        requireWritable(output->file);
    }
}

void checkTableAndRecipe(const OpenRecipe& opened, const std::filesystem::path& table,
                         const std::filesystem::path& recipeToSave,
                         const std::filesystem::path& furtherInput) {
    std::vector<std::filesystem::path> inputs = inputsOf(opened.recipe);
    if (!furtherInput.empty())
        inputs.push_back(furtherInput);
    const std::vector<NamedOutput> outputs = {{"--output", table}, {"--save-recipe", recipeToSave}};
    // --save-recipe may update the recipe that was read, unless that came out of an export.
    if (looksLikeRecipe(opened.recipeFile))
        checkNamedOutputs({outputs.front()}, {opened.recipeFile});
    else if (!opened.recipeFile.empty())
        inputs.push_back(opened.recipeFile);
    checkNamedOutputs(outputs, inputs);
}

} // namespace hololoupe::cli
