#include "core/jobs/follow.h"
#include "app/cli/command.h"
#include "app/cli/engine_start.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "core/formats/tables/clean_table.h"
#include "core/jobs/focus.h"

namespace hololoupe::cli {
namespace {

class FollowCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{
            .name = "follow",
            .summary = "Follow one object through a film, and write a clean for it in each frame",
            .options = {{"--at", "X,Y", "The object whose rings lie here in the first frame selected",
                         [this](const std::string& text) { at_ = parsePoint(text); }, Occurs::Required},
                        {"-o,--output", "FILE", "The cleans, as the CSV that --cleans takes",
                         takePathInto(output_), Occurs::Required}},
            .examples = {"hololoupe-cli follow cells.hololoupe --at 600,480 -o swimmer.csv"}};
        syntax.add(recipe_.options());
        syntax.add(recipe_.jobOptions());
        return syntax;
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        OpenRecipe opened = openUnambiguously(recipe_);
        requireOptics(opened.recipe, true);
        checkOutputs({{"--output", output_}}, opened, recipe_);
        EngineStart start(recipe_, opened,
                          planesToFocus * static_cast<double>(recipe_.framesOf(opened).size()), doubts);
        recogniseInput(opened, stop, doubts);

        Engine engine = start.finish();
        suitToPlane(engine, recipe_, opened, View::AllInFocus, stop, doubts);
        const Subject subject = recipe_.subjectOf(opened);
        const Followed followed =
            followObject(engine, subject, cleanAt(engine, subject, at_, Progress(stop)), Progress(stop));
        doubts.tell(followed.warnings);
        exportTable(output_, tableOf(followed.cleans), originOf(subject, "follow", {{"at", {at_.x, at_.y}}}));
        opened.recipe.cleans.insert(opened.recipe.cleans.end(), followed.cleans.begin(),
                                    followed.cleans.end());
        saveRecipeIfAsked(opened, recipe_);
        Report report{
            fmt::format("{}: the object in {}\n", output_.string(), counted(followed.cleans.size(), "frame")),
            {{"output", output_.string()}, {"frames", followed.cleans.size()}}};
        addDevice(report, engine.device().info());
        return report;
    }

private:
    RecipeOptions recipe_;
    Point at_;
    std::filesystem::path output_;
};

} // namespace

std::unique_ptr<Command> createFollowCommand() {
    return std::make_unique<FollowCommand>();
}

} // namespace hololoupe::cli
