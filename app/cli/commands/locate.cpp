#include "app/cli/batch_run.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "app/cli/terminal.h"
#include "app/options/recipe_options.h"
#include "app/options/usage_error.h"
#include "core/analysis/recognition.h"
#include "core/base/length.h"
#include "core/document/results_json.h"
#include "core/export/request.h"

#include "app/cli/engine_start.h"
#include "core/formats/tables/detection_table.h"
#include "core/formats/tables/holotracker_settings.h"
#include "core/jobs/locate.h"
#include "core/jobs/render.h"

namespace hololoupe::cli {
namespace {

class LocateCommand : public Command {
public:
    Syntax syntax() override {
        using Text = const std::string&;
        Syntax syntax{
            .name = "locate",
            .summary = "Find every particle in the volume, in each frame, and write a table of them",
            .options =
                {{"-o,--output", "FILE", "The table, as CSV", takePathInto(output_), Occurs::Required},
                 choiceOption<LocateMethod>("--method", "METHOD", "{} (default: clean for in-line holograms)",
                                            method_),
                 choiceOption<TableLayout>("--table", "LAYOUT", "Whose columns to write: {}", layout_),
                 {"--settings", "FILE", "Start from HoloTracker's last_param.json; options override it",
                  takePathInto(settingsFile_)},
                 {"--prepare", "FILE",
                  "Only check the options, and save a background that the parts can share",
                  takePathInto(sharedBackground_)},
                 thresholdOption(
                     "--metric", "METRIC", listOfNames<VoxelScore>() + " (default tenengrad)",
                     [](LocateSettings& to, Text text) { to.measure = fromName<VoxelScore>(text); },
                     choicesOf<VoxelScore>()),
                 thresholdOption("--window", "N",
                                 "The side of the square that the metric is averaged over (default 15)",
                                 [](LocateSettings& to, Text text) { to.window = parseAtLeast(1, text); }),
                 thresholdOption(
                     "--sigmas", "N", "The threshold, in standard deviations above the mean (default 10)",
                     [](LocateSettings& to, Text text) { to.sigmas = parsePositive(text, parseNumber); }),
                 thresholdOption("--min-voxels", "N", "Leave out smaller objects (default 10)",
                                 [](LocateSettings& to, Text text) { to.minVoxels = parseAtLeast(0, text); }),
                 thresholdOption("--max-voxels", "N", "Leave out larger objects (default 0, for no limit)",
                                 [](LocateSettings& to, Text text) { to.maxVoxels = parseAtLeast(0, text); }),
                 thresholdOption("--fixed-threshold", "", "Keep the first frame's threshold for all",
                                 [](LocateSettings& to, Text) { to.fixesThreshold = true; })},
            .examples = {
                "hololoupe-cli locate cells.hololoupe --z-range 0um:100um --background median -o found.csv",
                "hololoupe-cli locate cells.hololoupe --method threshold --band 15:125 --sigmas 8 -o "
                "found.csv",
                "hololoupe-cli locate frames --settings last_param.json --background mean -o found.csv"}};
        syntax.add(recipe_.options());
        syntax.add(recipe_.jobOptions());
        syntax.add(recipe_.batchOptions());
        return syntax;
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        if (recipe_.isBatch())
            return runEach(recipe_, requestForEach(), output_, stop, doubts);
        OpenRecipe opened = openWithSettings();
        requireOptics(opened.recipe);
        recipe_.requireWholeFilm(opened);
        if (recipe_.printsDigest())
            return digestReport(recipe_, opened, nlohmann::json(settings_).dump());
        checkOutputs({{"--output", output_}, {"--prepare", sharedBackground_}}, opened, recipe_,
                     settingsFile_);
        const double planes = planesToShow(opened.recipe, View::AllInFocus) *
                              static_cast<double>(recipe_.framesOf(opened).size());
        EngineStart start(recipe_, opened, sharedBackground_.empty() ? planes : 0, doubts);
        recogniseInput(opened, stop, doubts);
        chooseMethod(opened.recipe, doubts);
        const std::vector<int> selected = recipe_.framesOf(opened);
        if (!sharedBackground_.empty())
            return prepare(opened, selected.front(), stop, doubts);

        Engine engine = start.finish();
        suitToPlane(engine, recipe_, opened, View::AllInFocus, stop, doubts);
        const FrameCounter counter(recipe_.part().of(selected).size());
        const Located located =
            locateParticles(engine, recipe_.subjectOf(opened), {settings_, recipe_.part(), output_, layout_},
                            counter.progress(stop));
        doubts.tell(located.warnings);
        saveRecipeIfAsked(opened, recipe_);
        Report report =
            reportOn(located.table.detections.size(), located.frames, located.planes, engine.device().info());
        addDevice(report, engine.device().info());
        addChoices(report, opened.recipe);
        return report;
    }

private:
    struct ThresholdEdit {
        std::string option;
        std::function<void()> apply;
    };

    /// It is applied once the settings file has been read.
    Option thresholdOption(const std::string& name, const std::string& value, const std::string& help,
                           void (*apply)(LocateSettings&, const std::string&),
                           std::vector<std::string> choices = {}) {
        const auto take = [this, name, apply](const std::string& text) {
            LocateSettings trial;
            apply(trial, text);
            thresholdEdits_.push_back({name, [this, apply, text] { apply(settings_, text); }});
        };
        return {name, value, help, take, Occurs::Optional, "Threshold method", std::move(choices)};
    }

    OpenRecipe openWithSettings() {
        if (!settingsFile_.empty())
            recipe_.startWith(
                [this](Recipe& recipe) { importHoloTrackerSettings(settingsFile_, recipe, settings_); });
        OpenRecipe opened = openUnambiguously(recipe_);
        opened.recipe.planes = opened.recipe.planes.value_or(defaultLocatePlanes);
        applyOwnOptions();
        return opened;
    }

    LocateRequest requestForEach() {
        if (!sharedBackground_.empty())
            throw UsageError("--prepare is for the parts of one film, and not for --each");
        if (Recipe trial; !settingsFile_.empty()) {
            importHoloTrackerSettings(settingsFile_, trial, settings_);
            recipe_.startWith([this](Recipe& recipe) {
                LocateSettings unused;
                importHoloTrackerSettings(settingsFile_, recipe, unused);
            });
        }
        applyOwnOptions();
        return {.settings = settings_, .layout = layout_};
    }

    void applyOwnOptions() {
        settings_.method = method_.value_or(settings_.method);
        for (const ThresholdEdit& edit : thresholdEdits_)
            edit.apply();
        if (settings_.maxVoxels > 0 && settings_.maxVoxels < settings_.minVoxels)
            throw UsageError("--max-voxels: {} is less than --min-voxels, which is {}", settings_.maxVoxels,
                             settings_.minVoxels);
    }

    void chooseMethod(const Recipe& recipe, Doubts& doubts) {
        if (!method_ && settingsFile_.empty())
            settings_.method = suitableLocateMethod(recipe);
        if (settings_.method == LocateMethod::Fit)
            for (const ThresholdEdit& edit : thresholdEdits_)
                doubts.tell(Warning{"idle-setting", edit.option + " only applies to --method threshold."});
    }

    /// A moving background differs from frame to frame, so each part makes its own.
    Report prepare(const OpenRecipe& opened, int frame, const std::stop_token& stop, Doubts& doubts) const {
        const Background::Kind kind = opened.recipe.background.kind;
        if (!opened.recipe.kind().usesBackground || kind == Background::Kind::None ||
            kind == Background::Kind::Moving)
            return {"There is no background to share.\n", {{"background", nullptr}}};
        FilmPass pass(*opened.loader, opened.recipe, {&frame, 1}, recipe_.badFrames());
        pass.load(frame, Progress(stop));
        doubts.tell(pass.finish());
        exportBackground(*opened.loader, opened.recipe, frame, sharedBackground_, recipe_.replacing(),
                         Progress(stop));
        return {fmt::format("{}: the background\n", sharedBackground_.string()),
                {{"background", sharedBackground_.string()}}};
    }

    Report reportOn(std::size_t detections, std::size_t frames, int planes, const DeviceInfo& device) const {
        return {fmt::format("{}: {} in {}, on {}\n", output_.string(), counted(detections, "detection"),
                            counted(frames, "frame"), device.name),
                {{"output", output_.string()},
                 {"method", nameOf(settings_.method)},
                 {"detections", detections},
                 {"frames", frames},
                 {"planes", planes}}};
    }

    RecipeOptions recipe_;
    std::filesystem::path output_;
    std::filesystem::path settingsFile_;
    std::filesystem::path sharedBackground_;
    TableLayout layout_ = TableLayout::HoloLoupe;
    std::optional<LocateMethod> method_;
    std::vector<ThresholdEdit> thresholdEdits_;
    LocateSettings settings_;
};

} // namespace

std::unique_ptr<Command> createLocateCommand() {
    return std::make_unique<LocateCommand>();
}

} // namespace hololoupe::cli
