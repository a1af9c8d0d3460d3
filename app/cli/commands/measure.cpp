#include "core/jobs/measure.h"
#include "app/cli/batch_run.h"
#include "app/cli/engine_start.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "app/cli/terminal.h"
#include "app/options/recipe_options.h"
#include "app/options/usage_error.h"
#include "core/analysis/measurements.h"
#include "core/engine/engine.h"
#include "core/formats/imagej_roi.h"
#include "core/formats/tables/csv_writer.h"

namespace hololoupe::cli {
namespace {

class MeasureCommand : public Command {
public:
    Syntax syntax() override {
        using Text = const std::string&;
        Syntax syntax{
            .name = "measure",
            .summary =
                "Write the statistics and dry mass of regions, or the profiles of lines, for each frame",
            .options = {{"--view", "VIEW", "As for render (default modulus)",
                         [this](Text text) { request_.view = fromName<View>(text); }},
                        {"--wand", "X,Y",
                         "Add the region of the object that lies here in the first frame; repeatable",
                         [this](Text text) { request_.wands.push_back(parsePoint(text)); }, Occurs::Repeated},
                        {"--save-regions", "FILE", "Save the regions as ImageJ's .zip or .roi",
                         takePathInto(regionsToSave_)},
                        {"-o,--output", "FILE", "The table, as CSV (default: print it)",
                         takePathInto(output_)}},
            .examples = {
                "hololoupe-cli measure cell.hololoupe --view optical-path --roi 40,30,130,130",
                "hololoupe-cli measure step.hololoupe --view height --line 0,200,400,200 -o profile.csv"}};
        syntax.add(recipe_.options());
        syntax.add(recipe_.jobOptions());
        syntax.add(recipe_.batchOptions());
        syntax.add(recipe_.regionOptions());
        return syntax;
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        onBehalfOf("--view", [&] { validate(request_); });
        if (recipe_.isBatch() && !regionsToSave_.empty())
            throw UsageError("--save-regions is for one recording: with --each, give --save-recipe");
        if (recipe_.isBatch())
            return runEach(recipe_, request_, output_, stop, doubts);
        OpenRecipe opened = openUnambiguously(recipe_);
        recipe_.requireWholeFilm(opened);
        if (recipe_.printsDigest())
            return digestReport(recipe_, opened);
        checkOutputs({{"--output", output_}, {"--save-regions", regionsToSave_}}, opened, recipe_);
        EngineStart start(recipe_, opened,
                          planesToShow(opened.recipe, request_.view) *
                              static_cast<double>(recipe_.framesOf(opened).size()),
                          doubts);
        recogniseInput(opened, stop, doubts);
        requireWhatViewNeeds(opened.recipe, request_.view);

        Engine engine = start.finish();
        suitToPlane(engine, recipe_, opened, request_.view, stop, doubts);
        request_.part = recipe_.part();
        const Measurements measured = measure(engine, recipe_.subjectOf(opened), stop, doubts);
        const Table& table = measured.table;
        opened.recipe.regions = measured.regions;
        if (!regionsToSave_.empty())
            writeRoiFile(regionsToSave_, onEverySlice(measured.regions));
        if (!output_.empty())
            exportTable(output_, table, originOf(recipe_.subjectOf(opened), "measure", optionsOf(request_)));
        saveRecipeIfAsked(opened, recipe_);

        Report report{fmt::format("{}: {}\n", output_.string(), counted(table.rowCount(), "row")),
                      {{"rows", rowsOf(table)}}};
        addDevice(report, engine.device().info());
        addChoices(report, opened.recipe);
        if (output_.empty())
            report.text = formatTable(table); // Nothing else, so that it can be piped.
        return report;
    }

private:
    Measurements measure(Engine& engine, const Subject& subject, const std::stop_token& stop,
                         Doubts& doubts) const try {
        const FrameCounter counter(subject.frames.size());
        Measurements measured = measureFrames(engine, subject, request_, counter.progress(stop));
        doubts.tell(measured.warnings);
        return measured;
    } catch (const RegionOutside& error) {
        throw UsageError("{}", error.what());
    }

    RecipeOptions recipe_;
    MeasureRequest request_;
    std::filesystem::path output_, regionsToSave_;
};

} // namespace

std::unique_ptr<Command> createMeasureCommand() {
    return std::make_unique<MeasureCommand>();
}

} // namespace hololoupe::cli
