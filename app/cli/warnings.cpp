#include "app/cli/warnings.h"

#include "app/cli/terminal.h"
#include "core/analysis/measure.h"
#include "core/model/recipe_doubts.h"
#include "core/model/scale.h"

namespace hololoupe::cli {

void warnAbout(const OpenRecipe& opened) {
    const Recipe& recipe = opened.recipe;
    const SourceInfo source = opened.loader->info();
    for (const std::string& warning : source.warnings)
        printWarning(fmt::format("{}: {}", recipe.input.string(), warning));
    if (opened.outdated)
        printWarning(fmt::format("{} is not the recording that the recipe was saved with: it {} since.",
                                 recipe.input.string(), opened.outdated->change));
    for (const std::filesystem::path& file : opened.changedCorrections)
        for (const std::filesystem::path& used :
             {recipe.background.file, recipe.dark}) // Options replace them.
            if (std::error_code none; equivalent(file, used, none))
                printWarning(fmt::format(
                    "{} has changed since the recipe was saved, so its results may differ.", file.string()));
    std::ranges::for_each(doubtsAbout(recipe, source.size, source.frames), printWarning);
}

void warnAboutSampling(const OpenRecipe& opened, View view) {
    if (const auto doubt = doubtAboutSampling(opened.recipe, opened.loader->info().size);
        doubt && dependsOnDepth(view))
        printWarning(*doubt);
}

void warnAboutAverages(const RecordingLoader& loader) {
    for (const std::string& warning : loader.warnings())
        printWarning(warning);
}

void warnAboutSaturation(const Image& frame) {
    if (const auto saturation = findSaturation(frame))
        printWarning(describe(*saturation));
}

void warnAboutRepairs(int pixels) {
    if (pixels > 0)
        printWarning(fmt::format("Replaced {} in a frame: dead in the background, or not finite.",
                                 counted(pixels, "pixel")));
}

} // namespace hololoupe::cli
