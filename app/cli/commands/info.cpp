#include "app/cli/command.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/options/recipe_options.h"
#include "app/options/usage_error.h"
#include "core/base/length.h"

namespace hololoupe::cli {
namespace {

template <class Value>
void addFact(Report& report, const char* key, const Value& value, std::string_view forPeople) {
    report.text += fmt::format("{:<15}{}\n", key, forPeople);
    report.json[key] = value;
}

template <class Value>
void addFact(Report& report, const char* key, const Value& value) {
    addFact(report, key, value, fmt::format("{}", value));
}

void addLength(Report& report, const char* key, double metres) {
    addFact(report, key, metres, formatLength(metres));
}

void addSource(Report& report, const SourceInfo& source) {
    addFact(report, "format", source.format);
    addFact(report, "width", source.size.width);
    addFact(report, "height", source.size.height);
    addFact(report, "frames", source.frames);
    addFact(report, "samples", source.samples);
    addFact(report, "colour", source.colour, source.colour ? "yes" : "no");
    addFact(report, "complex", source.complex, source.complex ? "yes" : "no");
    if (source.frameRate > 0)
        addFact(report, "frame_rate", source.frameRate, fmt::format("{:g} a second", source.frameRate));
    if (source.numbers.missing() > 0)
        addFact(report, "missing_frames", source.numbers.missing());
}

void addOptics(Report& report, const Optics& optics) {
    if (optics.wavelength > 0)
        addLength(report, "wavelength", optics.wavelength);
    if (optics.pixel > 0)
        addLength(report, "pixel", optics.pixel);
    if (optics.pixelY > 0)
        addLength(report, "pixel_y", optics.pixelY);
}

void addStoredOptics(Report& report, const SourceInfo& source) {
    addOptics(report, source.optics);
    if (source.z)
        addLength(report, "z", *source.z);
}

void addRecipe(Report& report, const Recipe& recipe) {
    addOptics(report, recipe.optics);
    addFact(report, "magnification", recipe.optics.magnification);
    addFact(report, "index", recipe.optics.index);
    addFact(report, "mode", nameOf(recipe.mode));
    addLength(report, "z", recipe.z);
    addFact(report, "cleans", recipe.cleans.size());
}

class InfoCommand : public Command {
public:
    Syntax syntax() override {
        return {.name = "info",
                .summary = "Describe a hologram or a recipe",
                .options = {{"INPUT", "", "A hologram, a film, a folder, several files, or a recipe",
                             [this](const std::string& text) { takePathInto(inputs_.emplace_back())(text); },
                             Occurs::Repeated}},
                .examples = {"hololoupe-cli info film.tif", "hololoupe-cli info cells.hololoupe --json"}};
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        if (inputs_.empty())
            throw UsageError("an INPUT is needed: a hologram, or a recipe that names one");
        OpenRecipe opened = openFiles(inputs_);
        opened.recipe.leftOpen.flicker = false; // Deciding that could take a pass over the film.
        recogniseInput(opened, stop, doubts);
        Report report;
        addFact(report, "input", opened.recipe.input.string());
        addSource(report, opened.loader->info());
        // An image's recipe holds defaults, which must not pass for something that was read.
        if (opened.recipeFile.empty())
            addStoredOptics(report, opened.loader->info());
        else
            addRecipe(report, opened.recipe);
        addChoices(report, opened.recipe);
        return report;
    }

private:
    std::vector<std::filesystem::path> inputs_;
};

} // namespace

std::unique_ptr<Command> createInfoCommand() {
    return std::make_unique<InfoCommand>();
}

} // namespace hololoupe::cli
