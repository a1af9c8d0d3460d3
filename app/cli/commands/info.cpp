#include "app/cli/command.h"
#include "app/cli/findings_report.h"
#include "app/cli/inputs.h"
#include "app/options/recipe_options.h"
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
    if (source.times)
        addFact(report, "duration", source.times->back(), fmt::format("{:g} s", source.times->back()));
    for (const auto& [name, description] : source.parts.arrays) {
        report.text += fmt::format("{:<15}{}  ({})\n", "array", name, description);
        report.json["arrays"].push_back(name);
    }
    for (const Axis& axis : source.parts.axes) {
        if (axis.length == 1)
            continue;
        report.text += fmt::format("{:<15}{}  ({} to {})\n", "axis", axis.name, axis.first,
                                   axis.first + axis.length - 1);
        report.json["axes"][axis.name] = axis.length;
    }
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
    if (source.optics.magnification != 1)
        addFact(report, "magnification", source.optics.magnification);
    if (source.optics.index != 1)
        addFact(report, "index", source.optics.index);
    if (source.propagator)
        addFact(report, "propagator", nameOf(*source.propagator));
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
                .options = recipe_.readingOptions(),
                .examples = {"hololoupe-cli info film.tif", "hololoupe-cli info cells.hololoupe --json"}};
    }

    Report run(const std::stop_token& stop, Doubts& doubts) override {
        OpenRecipe opened = recipe_.open();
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
    RecipeOptions recipe_;
};

} // namespace

std::unique_ptr<Command> createInfoCommand() {
    return std::make_unique<InfoCommand>();
}

} // namespace hololoupe::cli
