#include "app/options/recipe_options.h"

#include "app/options/region_options.h"
#include "app/options/usage_error.h"
#include "core/document/moved_recipe.h"
#include "core/document/recipe_file.h"
#include "core/film/file_names.h"
#include "core/film/members.h"
#include "core/formats/tables/clean_table.h"
#include "core/jobs/prepare.h"
#include "core/platform/paths.h"
#include "core/recipe/scale.h"
#include <iterator>

namespace hololoupe {
namespace {

constexpr const char* recipeHeading = "Recipe options";

const char* headingOf(Setting::Group group) {
    return std::array{recipeHeading, "Reading files", "Fringes and phase"}.at(
        static_cast<std::size_t>(group));
}

/// This refuses a bad value before any file is opened.
void tryOnBlankRecipe(const std::function<void(Recipe&)>& edit) {
    Recipe trial;
    edit(trial);
    validate(trial);
}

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

std::function<void(const std::string&)> takePathsInto(std::vector<std::filesystem::path>& target) {
    return [&target](const std::string& text) {
        std::filesystem::path typed;
        takePathInto(typed)(text);
        std::ranges::move(expandWildcards(typed), std::back_inserter(target));
    };
}

/// A pattern that names a sequence stays one, as if it had been quoted.
void RecipeOptions::takeInput(const std::string& text) {
    std::vector<std::filesystem::path> files;
    takePathsInto(files)(text);
    const bool staysPattern = files.front() != text && isPattern(text) && !membersOf(text).empty();
    std::ranges::copy(files, std::back_inserter(eachInput_));
    std::ranges::move(staysPattern ? std::vector<std::filesystem::path>{text} : files,
                      std::back_inserter(inputs_));
}

std::vector<Option> RecipeOptions::options() {
    std::vector<Option> all = {
        {"INPUT", "", "A hologram, a film, a folder, several files, or a recipe that names them",
         [this](const std::string& text) { takeInput(text); }, Occurs::Repeated},
        backendOption(backend_),
        {"--recipe", "FILE", "Start from this recipe; INPUT and options override it",
         takePathInto(recipeFile_), Occurs::Optional, recipeHeading},
    };
    for (const Setting& setting : recipeSettings())
        std::ranges::move(optionsFor(setting), std::back_inserter(all));
    all.push_back(cleanOption("--clean", "X,Y,Z,RADIUS[,KIND]",
                              "Take out an object: " + listOfNames<CleanKind>() +
                                  "; a RADIUS of outline takes the object that lies there; repeatable; "
                                  "@FRAME may follow; none drops those before it",
                              CleanShape::Disk));
    all.push_back(cleanOption("--stroke", "X,Y,X,Y,...,Z,RADIUS",
                              "A --clean along a line through several points; KIND and @FRAME may follow",
                              CleanShape::Stroke));
    all.push_back(cleanOption("--outline", "X,Y,X,Y,X,Y,...,Z,MARGIN",
                              "A --clean of the area within these corners; KIND and @FRAME may follow",
                              CleanShape::Area));
    const auto takeTable = [this](const std::string& file) {
        cleans_.emplace_back([=](Recipe& recipe) {
            std::ranges::move(withNewSeries(readCleans(file, recipe.kind().defaultClean()), recipe.cleans),
                              std::back_inserter(recipe.cleans));
        });
    };
    all.push_back({"--cleans", "FILE",
                   "Add the cleans of a CSV table with the columns x_px, y_px, z_um and perhaps radius_px",
                   takeTable, Occurs::Repeated, recipeHeading});
    return all;
}

std::vector<Option> RecipeOptions::readingOptions() {
    std::vector<Option> all = options();
    std::erase_if(all, [](const Option& option) {
        const auto isIt = [&](const Setting& setting) {
            return setting.outdates == Setting::Outdates::Reading && option.names == "--" + setting.option;
        };
        return option.names != "INPUT" && std::ranges::none_of(recipeSettings(), isIt);
    });
    return all;
}

std::vector<Option> RecipeOptions::optionsFor(const Setting& setting) {
    const auto take = [this, &setting](const std::string& text) {
        if (setting.option == "z" && (focuses_ = text == "auto"))
            return;
        tryOnBlankRecipe([&](Recipe& trial) { setting.apply(trial, text); });
        settings_.push_back({&setting, text});
    };
    const char* heading = headingOf(setting.group);
    if (setting.helpToSwitchOff)
        return {{"--" + setting.option, "", setting.help, [take](const std::string&) { take("on"); },
                 Occurs::Optional, heading},
                {"--no-" + setting.option, "", setting.helpToSwitchOff,
                 [take](const std::string&) { take("off"); }, Occurs::Optional, heading}};
    std::vector<std::string> choices = setting.value.choices;
    if (setting.open && !choices.empty())
        choices.emplace_back("auto");
    return {{"--" + setting.option, setting.value.form, setting.help, take,
             setting.value.isList ? Occurs::Repeated : Occurs::Optional, heading, choices}};
}

Option RecipeOptions::cleanOption(const char* name, const char* form, const std::string& help,
                                  CleanShape shape) {
    const auto take = [this, shape](const std::string& text) {
        tryOnBlankRecipe(cleans_.emplace_back([=](Recipe& recipe) { addClean(recipe, text, shape); }));
    };
    return {name, form, help, take, Occurs::Repeated, recipeHeading};
}

std::vector<Option> RecipeOptions::regionOptions() {
    return hololoupe::regionOptions(regions_);
}

std::vector<Option> RecipeOptions::batchOptions() {
    constexpr const char* heading = "Batches and clusters";
    return {{"--each", "", "Every file of INPUT is a recording; {name} in an output's name stands for each",
             [this](const std::string&) { isBatch_ = true; }, Occurs::Optional, heading},
            {"--part", "K/N", "Do only part K of N, from 0, of the frames or of the batch",
             [this](const std::string& text) { part_ = parsePart(text); }, Occurs::Optional, heading},
            {"--digest", "", "Only print a digest of the recipe and the state of the files",
             [this](const std::string&) { printsDigest_ = true; }, Occurs::Optional, heading},
            {"--devices", "N,N,...",
             "Share a film's frames among these devices of the back end, as `devices` numbers them",
             [this](const std::string& text) {
                 devices_.clear();
                 for (const std::string_view number : split(text, ','))
                     devices_.push_back(parseAtLeast(0, number));
             },
             Occurs::Optional, heading}};
}

std::vector<Option> RecipeOptions::jobOptions() {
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

std::optional<std::filesystem::path> RecipeOptions::bareInput() const {
    const bool isBare = inputs_.size() == 1 && recipeFile_.empty() && settings_.empty() && cleans_.empty();
    return isBare ? std::optional(inputs_.front()) : std::nullopt;
}

OpenRecipe RecipeOptions::withOptions(OpenRecipe opened) const {
    if (firstEdit_)
        firstEdit_(opened.recipe);
    applySettings(opened, settings_);
    for (const auto& add : cleans_)
        add(opened.recipe);
    if (!regions_.empty())
        opened.recipe.regions = regions_;
    giveUniqueNames(opened.recipe.regions);
    validate(opened.recipe);
    return opened;
}

BatchRequest RecipeOptions::batchOf(BatchJob job, std::filesystem::path output) const {
    if (inputs_.empty())
        throw UsageError("--each needs an INPUT: a folder of recordings, or several");
    const auto open = [this,
                       shared = recipeFile_.empty() ? std::nullopt : std::optional(loadRecipe(recipeFile_))](
                          const std::filesystem::path& file) {
        return withOptions(shared ? openRecipe(appliedTo(*shared, {file}), {}, settings_)
                                  : openFile(file, settings_));
    };
    return {recordingsAmong(eachInput_), open,          std::move(job), focuses_,   frames_,
            std::move(output),           recipeToSave_, part_,          replacing_, badFrames_};
}

OpenRecipe RecipeOptions::open(const std::filesystem::path& fallback) const try {
    return withOptions(openAsStored(fallback));
} catch (UnclearInput& unclear) {
    unclear.retry = [options = *this, fallback](const std::vector<GivenSetting>& more) {
        RecipeOptions answered = options;
        answered.settings_.insert(answered.settings_.end(), more.begin(), more.end());
        return answered.open(fallback);
    };
    throw;
}

OpenRecipe RecipeOptions::openAsStored(const std::filesystem::path& fallback) const {
    if (!namesFile() && fallback.empty())
        throw UsageError("an INPUT is needed: a hologram, or a recipe that names one");
    if (recipeFile_.empty())
        return inputs_.empty() ? openFile(fallback) : openFiles(inputs_, settings_);
    if (const auto other = std::ranges::find_if(inputs_, looksLikeRecipe); other != inputs_.end())
        throw UsageError("--recipe: {} is a recipe too: give only one", other->string());

    Recipe recipe = loadRecipe(recipeFile_);
    if (!inputs_.empty())
        recipe = appliedTo(std::move(recipe), inputs_);
    if (recipe.input.empty())
        throw UsageError("an INPUT is needed, since {} names none", recipeFile_.string());
    return openRecipe(std::move(recipe), recipeFile_, settings_);
}

std::vector<int> RecipeOptions::framesOf(const OpenRecipe& opened) const {
    const int count = opened.loader->info().frames;
    return distinctFrames(opened.recipe, onBehalfOf("--frames", [&] { return frames_.select(count); }),
                          count);
}

void RecipeOptions::requireWholeFilm(const OpenRecipe& opened) const {
    hololoupe::requireWholeFilm(opened.recipe, opened.loader->info(), frames_, badFrames_);
}

void requireWhatViewNeeds(const Recipe& recipe, View view) {
    if (needsOptics(recipe, view))
        requireOptics(recipe, hasOpticsFor(recipe, view));
    if (!knowsMaterial(recipe, view))
        throw UsageError("a height needs --index-step, or --reflection on");
}

void requireOptics(const Recipe& recipe, bool takesStandIns) {
    const Optics& optics = recipe.optics;
    if (takesStandIns && optics.usesStandIns && !recipe.kind().hasPointSource)
        return;
    if (optics.wavelength == 0 && optics.pixel == 0)
        throw UsageError("--wavelength and --pixel are needed, as in --wavelength 532nm --pixel 2.2um");
    if (optics.wavelength == 0)
        throw UsageError("--wavelength is needed, as in --wavelength 532nm");
    if (optics.pixel == 0)
        throw UsageError("--pixel is needed, as in --pixel 2.2um");
    if (recipe.kind().hasPointSource && optics.sourceDistance == 0)
        throw UsageError("--source-distance is needed for a point source, as in --source-distance 40mm");
}

} // namespace hololoupe
