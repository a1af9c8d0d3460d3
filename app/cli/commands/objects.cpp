#include "core/jobs/objects.h"
#include "app/cli/command.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/cli/outputs.h"
#include "app/cli/terminal.h"
#include "core/base/length.h"
#include "core/base/text.h"

namespace hololoupe::cli {
namespace {

class ObjectsCommand : public Command {
public:
    Syntax syntax() override {
        Syntax syntax{
            .name = "objects",
            .summary = "Find, outline and measure every object in each frame, and write a table of them",
            .options = {{"-o,--output", "FILE", "The table, as CSV", takePathInto(request_.file),
                         Occurs::Required},
                        {"--of-cleans", "",
                         "Measure the objects that the recipe's cleans take out, and do not search",
                         [this](const std::string&) { request_.ofLayers = true; }}},
            .examples = {"hololoupe-cli objects pond.png --wavelength 532nm --pixel 2.2um -o objects.csv"}};
        syntax.add(recipe_.options());
        syntax.add(recipe_.batchOptions());
        // A recipe's range cannot be empty, but this command can search a single plane.
        Option& range = *std::ranges::find(syntax.options, "--z-range", &Option::names);
        range.take = [this, takeRange = range.take](const std::string& text) {
            request_.plane.reset();
            if (const auto ends = split(text, ':'); ends.size() == 2 && parseLength(ends[0]) == parseLength(ends[1]))
                request_.plane = parseLength(ends[0]);
            else
                takeRange(text);
        };
        return syntax;
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        OpenRecipe opened = openUnambiguously(recipe_);
        requireOptics(opened.recipe);
        opened.recipe.z = request_.plane.value_or(opened.recipe.z);
        recipe_.requireWholeFilm(opened);
        checkOutputs({{"--output", request_.file}}, opened, recipe_);
        recogniseInput(opened, stop, doubts);

        Engine engine(openDevice(recipe_.backend(), doubts.ofDevices()));
        suitToPlane(engine, opened, View::Unwrapped, stop, doubts);
        const Subject subject = recipe_.subjectOf(opened);
        const FrameCounter counter(subject.frames.size());
        const Objects found = findObjects(engine, subject, request_, counter.progress(stop));
        doubts.tell(found.warnings);
        saveRecipeIfAsked(opened, recipe_);
        Report report = reportOn(found, engine.device().info());
        addChoices(report, opened.recipe);
        return report;
    }

private:
    Report reportOn(const Objects& found, const DeviceInfo& device) const {
        const auto ifKnown = [&](double value) { return found.volume > 0 ? Json(value) : Json(); };
        return {fmt::format("{}: {} in {}, on {}\n{:.4g} a frame {}\n", request_.file.string(),
                            counted(found.objects.size(), "object"), counted(found.frames.size(), "frame"),
                            device.name, found.perFrame(),
                            concentrationText(found.perFrame(), found.volume, found.area)),
                {{"output", request_.file.string()},
                 {"objects", found.objects.size()},
                 {"frames", found.frames.size()},
                 {"volume_ml", ifKnown(found.volume * 1e6)},
                 {"objects_per_ml", ifKnown(found.perFrame() / (found.volume * 1e6))},
                 {"area_mm2", found.area * 1e6},
                 {"objects_per_mm2", found.perFrame() / (found.area * 1e6)},
                 {"backend", device.backend},
                 {"device", device.name}}};
    }

    RecipeOptions recipe_;
    ObjectsRequest request_;
};

} // namespace

std::unique_ptr<Command> createObjectsCommand() {
    return std::make_unique<ObjectsCommand>();
}

} // namespace hololoupe::cli
