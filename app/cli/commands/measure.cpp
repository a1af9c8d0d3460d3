#include "app/cli/command.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "app/cli/terminal.h"
#include "app/options/recipe_options.h"
#include "app/options/usage_error.h"
#include "core/engine/engine.h"
#include "core/io/measurements.h"

namespace hololoupe::cli {
namespace {

void appendWithFrame(Table& all, Table part, int frame) {
    all.columns = {"frame"};
    all.columns.insert(all.columns.end(), part.columns.begin(), part.columns.end());
    for (auto& row : part.rows) {
        row.emplace(row.begin(), static_cast<double>(frame));
        all.rows.push_back(std::move(row));
    }
}

Json rowsOf(const Table& table) {
    Json rows = Json::array();
    for (const auto& row : table.rows) {
        Json& cells = rows.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column)
            std::visit([&](const auto& cell) { cells[table.columns[column]] = cell; }, row[column]);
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
                         [this](Text text) { view_ = fromName<View>(text); }},
                        {"--roi", "X,Y,W,H", "A region, in pixels; repeatable (default all)",
                         [this](Text text) { regions_.push_back(parseRegion(text)); }, Occurs::Repeated},
                        {"--line", "X1,Y1,X2,Y2", "A profile along this line instead; repeatable",
                         [this](Text text) { lines_.push_back(parseNumbers(text, "X1,Y1,X2,Y2")); },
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
        if (!regions_.empty() && !lines_.empty())
            throw UsageError("--roi and --line both say what to measure: give only one");
        if (!showsPlaces(view_) || view_ == View::Field)
            throw UsageError("--view: {} cannot be measured", nameOf(view_));
        OpenRecipe opened = openUnambiguously(recipe_);
        recipe_.requireWholeFilm(opened);
        checkOutputs({{"--output", output_}}, opened, recipe_);
        recogniseInput(opened, stop, doubts);
        requireWhatViewNeeds(opened.recipe, view_);

        Engine engine(openDevice(recipe_.backend(), doubts.ofDevices()));
        suitToPlane(engine, opened, view_, stop, doubts);
        const Region picture = pictureRegionOf(opened.recipe, view_, opened.loader->info().size);
        if (regions_.empty() && lines_.empty())
            regions_ = {picture};
        for (const Region& region : regions_)
            if (region.intersected(picture).empty())
                throw UsageError("--roi: the region lies outside the picture");
        const Table table = measureFrames(engine, opened, Progress(stop), doubts);
        if (!output_.empty())
            writeTable(output_, table);
        saveRecipeIfAsked(opened, recipe_);

        Report report{fmt::format("{}: {}\n", output_.string(), counted(table.rows.size(), "row")),
                      {{"rows", rowsOf(table)}}};
        addChoices(report, opened.recipe);
        if (output_.empty())
            report.text = formatTable(table); // Nothing else, so that it can be piped.
        return report;
    }

private:
    Table measureFrames(Engine& engine, const OpenRecipe& opened, const Progress& progress,
                        Doubts& doubts) const {
        const SourceInfo source = opened.loader->info();
        const std::vector<int> frames = recipe_.framesOf(opened);
        FilmPass pass(*opened.loader, opened.recipe, frames, recipe_.badFrames());
        Table table;
        for (const FrameCounter counter(frames.size()); const int& frame : frames) {
            progress.report(0);
            counter.show(static_cast<double>(&frame - frames.data()) / static_cast<double>(frames.size()));
            const std::optional<Recording> recording = pass.load(frame, progress);
            if (!recording)
                continue;
            const auto picture = engine.render(*recording, opened.recipe, view_, progress);
            pass.noteDoubts(engine, *recording);
            const Measured measured{*picture, view_, opened.recipe, source.size};
            const int number = source.numbers.numberOf(frame);
            for (const Region& region : regions_)
                appendWithFrame(table, statisticsTable(measured, region), number);
            for (const std::vector<double>& line : lines_)
                appendWithFrame(table, profileTable(measured, {line[0], line[1]}, {line[2], line[3]}),
                                number);
        }
        doubts.tell(pass.finish());
        return table;
    }

    RecipeOptions recipe_;
    View view_ = View::Modulus;
    std::vector<Region> regions_;
    std::vector<std::vector<double>> lines_;
    std::filesystem::path output_;
};

} // namespace

std::unique_ptr<Command> createMeasureCommand() {
    return std::make_unique<MeasureCommand>();
}

} // namespace hololoupe::cli
