#include "core/jobs/measure.h"
#include "app/cli/command.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "app/cli/terminal.h"
#include "app/options/recipe_options.h"
#include "app/options/usage_error.h"
#include "core/analysis/measurements.h"
#include "core/engine/engine.h"
#include "core/formats/tables/csv_writer.h"

namespace hololoupe::cli {
namespace {

Json rowsOf(const Table& table) {
    Json rows = Json::array();
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        Json& cells = rows.emplace_back();
        for (const Column& column : table.columns())
            cells[column.heading()] = column.holdsNumbers() && !column.isBlank(row)
                                          ? Json(column.numbers()[row])
                                          : Json(column.textAt(row));
    }
    return rows;
}

class MeasureCommand : public Command {
public:
    Syntax syntax() override {
        using Text = const std::string&;
        Syntax syntax{
            .name = "measure",
            .summary = "Write a region's statistics and dry mass, or a line's profile, for each frame",
            .options = {{"--view", "VIEW", "As for render (default modulus)",
                         [this](Text text) { request_.view = fromName<View>(text); }},
                        {"--roi", "X,Y,W,H", "A region, in pixels; repeatable (default all)",
                         [this](Text text) { request_.regions.push_back(parseRegion(text)); },
                         Occurs::Repeated},
                        {"--line", "X1,Y1,X2,Y2", "A profile along this line instead; repeatable",
                         [this](Text text) {
                             const std::vector<double> ends = parseNumbers(text, "X1,Y1,X2,Y2");
                             request_.lines.push_back({{ends[0], ends[1]}, {ends[2], ends[3]}});
                         },
                         Occurs::Repeated},
                        {"-o,--output", "FILE", "The table, as CSV (default: print it)",
                         takePathInto(output_)}},
            .examples = {
                "hololoupe-cli measure cell.hololoupe --view optical-path --roi 40,30,130,130",
                "hololoupe-cli measure step.hololoupe --view height --line 0,200,400,200 -o profile.csv"}};
        syntax.add(recipe_.options());
        syntax.add(recipe_.batchOptions());
        return syntax;
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        if (!request_.regions.empty() && !request_.lines.empty())
            throw UsageError("--roi and --line both say what to measure: give only one");
        onBehalfOf("--view", [&] { validate(request_); });
        OpenRecipe opened = openUnambiguously(recipe_);
        recipe_.requireWholeFilm(opened);
        checkOutputs({{"--output", output_}}, opened, recipe_);
        recogniseInput(opened, stop, doubts);
        requireWhatViewNeeds(opened.recipe, request_.view);

        Engine engine(openDevice(recipe_.backend(), doubts.ofDevices()));
        suitToPlane(engine, opened, request_.view, stop, doubts);
        const Table table = measure(engine, recipe_.subjectOf(opened), stop, doubts);
        if (!output_.empty())
            writeTable(output_, table);
        saveRecipeIfAsked(opened, recipe_);

        Report report{fmt::format("{}: {}\n", output_.string(), counted(table.rowCount(), "row")),
                      {{"rows", rowsOf(table)}}};
        addChoices(report, opened.recipe);
        if (output_.empty())
            report.text = formatTable(table); // Nothing else, so that it can be piped.
        return report;
    }

private:
    Table measure(Engine& engine, const Subject& subject, const std::stop_token& stop, Doubts& doubts) const
        try {
        const FrameCounter counter(subject.frames.size());
        Measurements measured = measureFrames(engine, subject, request_, counter.progress(stop));
        doubts.tell(measured.warnings);
        return std::move(measured.table);
    } catch (const RegionOutside& error) {
        throw UsageError("--roi: {}", error.what());
    }

    RecipeOptions recipe_;
    MeasureRequest request_;
    std::filesystem::path output_;
};

} // namespace

std::unique_ptr<Command> createMeasureCommand() {
    return std::make_unique<MeasureCommand>();
}

} // namespace hololoupe::cli
