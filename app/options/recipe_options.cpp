#include "app/options/recipe_options.h"

#include "app/options/recipe_settings.h"
#include "app/options/usage_error.h"
#include "core/io/moved_recipe.h"
#include "core/io/read/formats.h"
#include "core/io/recipe_file.h"
#include "core/model/scale.h"

namespace hololoupe {
namespace {

constexpr const char* recipeHeading = "Recipe options";

} // namespace

Option backendOption(Backend& target) {
    return choiceOption<Backend>("--backend", "BACKEND", "{} (default auto)", target);
}

Option overwriteOption(Replacing& target) {
    return {"--overwrite", "", "Allow replacing a file that HoloLoupe did not make",
            [&target](const std::string&) { target = Replacing::AnyFile; }};
}

std::function<void(const std::string&)> takePathInto(std::filesystem::path& target) {
    return [&target](const std::string& text) {
        if (text.empty())
            throw Error("the file's name is empty");
        target = text;
    };
}

std::vector<Option> RecipeOptions::options() {
    std::vector<Option> all = {
        {"INPUT", "", "A hologram, a film, a folder, several files, or a recipe that names them",
         [this](const std::string& text) { takePathInto(inputs_.emplace_back())(text); }, Occurs::Repeated},
        backendOption(backend_),
        {"--recipe", "FILE", "Start from this recipe; INPUT and options override it",
         takePathInto(recipeFile_), Occurs::Optional, recipeHeading},
    };
    const auto offer = [&](const RecipeSetting& setting, const char* heading) {
        Edits& edits = setting.occurs == Occurs::Repeated ? additions_ : edits_;
        const auto take = [this, &edits, apply = setting.apply](const std::string& text) {
            // A trial on a blank recipe refuses a bad value before any file is opened.
            Recipe trial;
            apply(trial, text);
            validate(trial);
            givesWavelength_ = givesWavelength_ || trial.optics.wavelength > 0;
            givesPixel_ = givesPixel_ || trial.optics.pixel > 0;
            edits.emplace_back([apply, text](Recipe& recipe) { apply(recipe, text); });
        };
        all.push_back(
            {setting.name, setting.value, setting.help, take, setting.occurs, heading, setting.choices});
    };
    for (const RecipeSetting& setting : recipeSettings())
        offer(setting, recipeHeading);
    for (const RecipeSetting& setting : phaseSettings())
        offer(setting, "Fringes and phase");
    return all;
}

std::vector<Option> RecipeOptions::batchOptions() {
    return {
        {"--frames", "START:STOP[:STEP]", "Counted from 0, without the stop (default all)",
         [this](const std::string& text) { frames_ = parseFrameRange(text); }},
        {"--skip-bad-frames", "", "Go on past frames that cannot be read, and name them",
         [this](const std::string&) { badFrames_ = BadFrames::Skip; }},
        overwriteOption(replacing_),
        {"--save-recipe", "FILE", "Save the recipe that was applied", takePathInto(recipeToSave_),
         Occurs::Optional, recipeHeading},
    };
}

OpenRecipe RecipeOptions::open(const std::filesystem::path& fallback) const {
    OpenRecipe opened = openAsStored(fallback);
    for (const auto& edit : edits_)
        edit(opened.recipe);
    for (const auto& add : additions_)
        add(opened.recipe);
    validate(opened.recipe);
    // A value that is typed is the way to overrule a file that is wrong.
    const Optics& optics = opened.recipe.optics;
    if (givesWavelength_)
        opened.confirmed.optics.wavelength = optics.wavelength;
    if (givesPixel_) {
        opened.confirmed.optics.pixel = optics.pixel;
        opened.confirmed.optics.magnification = optics.magnification;
    }
    return opened;
}

OpenRecipe RecipeOptions::openAsStored(const std::filesystem::path& fallback) const {
    if (!namesFile() && fallback.empty())
        throw UsageError("an INPUT is needed: a hologram, or a recipe that names one");
    if (recipeFile_.empty())
        return inputs_.empty() ? openFile(fallback) : openFiles(inputs_);
    if (const auto other = std::ranges::find_if(inputs_, looksLikeRecipe); other != inputs_.end())
        throw UsageError("--recipe: {} is a recipe too: give only one", other->string());

    Recipe recipe = loadRecipe(recipeFile_);
    if (!inputs_.empty())
        recipe = appliedTo(std::move(recipe), inputs_);
    if (recipe.input.empty())
        throw UsageError("an INPUT is needed, since {} names none", recipeFile_.string());
    return openRecipe(std::move(recipe), recipeFile_);
}

std::vector<int> RecipeOptions::framesOf(const OpenRecipe& opened) const {
    const int count = opened.loader->info().frames;
    return distinctFrames(opened.recipe, onBehalfOf("--frames", [&] { return frames_.select(count); }),
                          count);
}

void RecipeOptions::requireWholeFilm(const OpenRecipe& opened) const {
    const SourceInfo source = opened.loader->info();
    const auto cut = std::ranges::find(source.warnings, cutShortCode, &Warning::code);
    if (cut != source.warnings.end() && badFrames_ == BadFrames::Fail &&
        frames_.stop.value_or(source.frames + 1) > source.frames)
        throw UnreadableFrames("{}: {}", opened.recipe.input.string(), cut->text);
}

void requireWhatViewNeeds(const Recipe& recipe, View view) {
    if (needsOptics(recipe, view))
        requireOptics(recipe);
    if (!knowsMaterial(recipe, view))
        throw UsageError("a height needs --index-step, or --reflection on");
}

void requireOptics(const Recipe& recipe) {
    const Optics& optics = recipe.optics;
    if (optics.wavelength == 0 && optics.pixel == 0)
        throw UsageError("--wavelength and --pixel are needed, as in --wavelength 532nm --pixel 2.2um");
    if (optics.wavelength == 0)
        throw UsageError("--wavelength is needed, as in --wavelength 532nm");
    if (optics.pixel == 0)
        throw UsageError("--pixel is needed, as in --pixel 2.2um");
    if (recipe.mode == Mode::PointSource && optics.sourceDistance == 0)
        throw UsageError("--source-distance is needed for a point source, as in --source-distance 40mm");
}

} // namespace hololoupe
