#include "app/cli/command.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "app/options/usage_error.h"
#include "core/analysis/plane_choices.h"
#include "core/model/length.h"

namespace hololoupe::cli {
namespace {

Json summaryOf(const Focus& focus) {
    return {{"z", focus.z}, {"confidence", focus.confidence}, {"at_edge", focus.atEdge}};
}

/// The first focus speaks for all, and each has a row.
Report reportOnFocus(const std::vector<Focus>& found) {
    Report report{.json = summaryOf(found.front())};
    for (const FocusScore point : found.front().curve)
        report.json["curve"].push_back({{"z", point.z}, {"score", point.score}});
    for (const Focus& focus : found) {
        report.text += fmt::format("z       {}, with a confidence of {:.2f}\n", formatLength(focus.z, 5),
                                   focus.confidence);
        report.json["rows"].push_back(summaryOf(focus));
    }
    return report;
}

class FocusCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{
            .name = "focus",
            .summary = "Find the depth at which a region or an object is sharp, in the first frame selected",
            .options = {{"--roi", "X,Y,W,H", "A region to make sharp, in pixels; repeatable (default all)",
                         [this](const std::string& text) { regions_.push_back(parseRegion(text)); },
                         Occurs::Repeated},
                        {"--at", "X,Y", "Find the object whose rings lie here, with its centre and radius",
                         [this](const std::string& text) { click_ = parsePoint(text); }},
                        choiceOption<FocusMetric>("--metric", "METRIC", "{} (default auto)", metric_)},
            .examples = {
                "hololoupe-cli focus in.png --wavelength 532nm --pixel 2.2um",
                "hololoupe-cli focus cells.hololoupe --roi 577,471,40,40 --save-recipe sharp.hololoupe",
                "hololoupe-cli focus cells.hololoupe --at 600,480 --json"}};
        syntax.add(recipe_.options());
        syntax.add(recipe_.batchOptions());
        return syntax;
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        if (click_ && !regions_.empty())
            throw UsageError("--at and --roi both say where to look: give only one");
        if (click_ && metric_ != FocusMetric::Auto)
            throw UsageError("--metric only applies to a region: --at has a score of its own");
        OpenRecipe opened = openUnambiguously(recipe_);
        requireOptics(opened.recipe);
        checkOutputs({}, opened, recipe_);
        recogniseInput(opened, stop, doubts);

        Engine engine(openDevice(recipe_.backend(), doubts.ofDevices()));
        suitToPlane(engine, opened, View::AllInFocus, stop, doubts);
        const Progress progress(stop);
        const std::vector<int> frames = recipe_.framesOf(opened);
        FilmPass pass(*opened.loader, opened.recipe, frames, recipe_.badFrames());
        std::optional<Recording> recording;
        for (auto frame = frames.begin(); !recording; ++frame)
            recording = pass.load(*frame, progress);
        auto [found, report] = click_ ? focusOnObject(engine, *recording, opened.recipe, progress)
                                      : focusOnRegions(engine, *recording, opened.recipe, progress);
        pass.noteDoubts(engine, *recording);
        doubts.tell(pass.finish());
        for (const Focus& focus : found)
            doubts.tell(focus.warnings);

        goToFocus(opened.recipe, found.front());
        addFindings(report, engine.findings(), opened.recipe, View::Modulus, opened.loader->info().size);
        saveRecipeIfAsked(opened, recipe_);
        return report;
    }

private:
    using Found = std::pair<std::vector<Focus>, Report>;

    Found focusOnRegions(Engine& engine, const Recording& recording, Recipe recipe,
                         const Progress& progress) const {
        std::vector<Focus> found;
        for (const Region region :
             regions_.empty() ? std::vector{regionOf(recipe, recording.frame->size())} : regions_) {
            found.push_back(findFocus(engine, recording, recipe, region, metric_, progress));
            // The depths of the others must hold for the same picture.
            goToFocus(recipe, found.front());
            recipe.leftOpen = {};
        }
        return {found, reportOnFocus(found)};
    }

    Found focusOnObject(Engine& engine, const Recording& recording, const Recipe& recipe,
                        const Progress& progress) const {
        const std::optional<FoundObject> object = findObject(engine, recording, recipe, *click_, progress);
        if (!object)
            throw Error("nothing comes to a focus near ({}, {}): try another point, or a wider --z-range",
                        click_->x, click_->y);
        Report report = reportOnFocus({object->focus});
        const auto [x, y] = object->centre;
        report.text += fmt::format("centre  {:.1f}, {:.1f}\nradius  {:.1f}\n", x, y, object->radius);
        report.json.update({{"x", x}, {"y", y}, {"radius", object->radius}});
        return {{object->focus}, report};
    }

    RecipeOptions recipe_;
    std::vector<Region> regions_;
    std::optional<Point> click_;
    FocusMetric metric_ = FocusMetric::Auto;
};

} // namespace

std::unique_ptr<Command> createFocusCommand() {
    return std::make_unique<FocusCommand>();
}

} // namespace hololoupe::cli
