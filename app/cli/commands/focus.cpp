#include "core/jobs/focus.h"
#include "app/cli/batch_run.h"
#include "app/cli/engine_start.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "app/options/usage_error.h"
#include "core/analysis/plane_choices.h"
#include "core/base/length.h"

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
                         [this](const std::string& text) { request_.regions.push_back(parseRegion(text)); },
                         Occurs::Repeated},
                        {"--at", "X,Y", "Find the object whose rings lie here, with its centre and radius",
                         [this](const std::string& text) { request_.object = parsePoint(text); }},
                        choiceOption<FocusMetric>("--metric", "METRIC", "{} (default auto)", request_.metric),
                        {"-o,--output", "FILE", "Also write the depths, as CSV", takePathInto(output_)}},
            .examples = {
                "hololoupe-cli focus in.png --wavelength 532nm --pixel 2.2um",
                "hololoupe-cli focus cells.hololoupe --roi 577,471,40,40 --save-recipe sharp.hololoupe",
                "hololoupe-cli focus cells.hololoupe --at 600,480 --json"}};
        syntax.add(recipe_.options());
        syntax.add(recipe_.jobOptions());
        syntax.add(recipe_.batchOptions());
        return syntax;
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        if (request_.object && !request_.regions.empty())
            throw UsageError("--at and --roi both say where to look: give only one");
        if (request_.object && request_.metric != FocusMetric::Auto)
            throw UsageError("--metric only applies to a region: --at has a score of its own");
        if (recipe_.isBatch())
            return runEach(recipe_, request_, output_, stop, doubts);
        if (recipe_.part().count > 1 || recipe_.printsDigest())
            throw UsageError("--part and --digest need --each, since only one frame is focused");
        OpenRecipe opened = openUnambiguously(recipe_);
        requireOptics(opened.recipe, true);
        checkOutputs({{"--output", output_}}, opened, recipe_);
        EngineStart start(recipe_, opened, planesToShow(opened.recipe, View::Modulus) + planesToFocus,
                          doubts);
        recogniseInput(opened, stop, doubts);

        Engine engine = start.finish();
        suitToPlane(engine, recipe_, opened, View::AllInFocus, stop, doubts);
        const Focused focused = focusOnFrame(engine, recipe_.subjectOf(opened), request_, Progress(stop));
        doubts.tell(focused.warnings);
        opened.recipe = focused.recipe;
        if (!output_.empty())
            exportTable(output_, tableOf(focused),
                        originOf(recipe_.subjectOf(opened), "focus", optionsOf(request_)));
        saveRecipeIfAsked(opened, recipe_);

        Report report = reportOnFocus(focused.found);
        if (const auto& object = focused.object) {
            const auto [x, y] = object->centre;
            report.text += fmt::format("centre  {:.1f}, {:.1f}\nradius  {:.1f}\n", x, y, object->radius);
            report.json.update({{"x", x}, {"y", y}, {"radius", object->radius}, {"outline", Json::array()}});
            for (const Point corner : cleanOf(*object, opened.recipe).outline)
                report.json["outline"].push_back({corner.x, corner.y});
        }
        addDevice(report, engine.device().info());
        addFindings(report, focused.findings, opened.recipe, View::Modulus, opened.loader->info().size);
        return report;
    }

private:
    RecipeOptions recipe_;
    FocusRequest request_;
    std::filesystem::path output_;
};

} // namespace

std::unique_ptr<Command> createFocusCommand() {
    return std::make_unique<FocusCommand>();
}

} // namespace hololoupe::cli
