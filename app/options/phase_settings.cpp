#include "app/options/compound_values.h"
#include "app/options/recipe_settings.h"
#include "core/model/length.h"

namespace hololoupe {
namespace {

std::optional<Frequency> parseCarrier(std::string_view text) {
    if (text == "auto")
        return std::nullopt;
    const std::vector<double> numbers = parseNumbers(text, "FX,FY");
    return Frequency{numbers[0], numbers[1]};
}

void addNotch(Recipe& recipe, std::string_view text) {
    const std::vector<double> numbers = parseNumbers(text, "FX,FY,RADIUS");
    recipe.notches.push_back({{numbers[0], numbers[1]}, numbers[2]});
}

std::vector<double> parseSteps(std::string_view text) {
    std::vector<double> steps;
    if (text != "auto")
        std::ranges::transform(splitList(text), std::back_inserter(steps), parseNumber);
    return steps;
}

} // namespace

const std::vector<RecipeSetting>& phaseSettings() {
    using Text = std::string_view;
    static const std::vector<RecipeSetting> settings = {
        {"--carrier", "FX,FY", "Of an off-axis hologram, in cycles a pixel, or auto (default)",
         [](Recipe& recipe, Text text) {
             recipe.sideband.carrier = parseCarrier(text);
             recipe.leftOpen.sign = recipe.leftOpen.sign && !recipe.sideband.carrier;
         }},
        {"--sideband-radius", "R", "In cycles a pixel, or auto (default)",
         [](Recipe& recipe, Text text) {
             recipe.sideband.radius = text == "auto" ? std::nullopt : std::optional(parseNumber(text));
         }},
        {"--soft-sideband", "on|off", "Fade the sideband's edge, which avoids ringing (default on)",
         [](Recipe& recipe, Text text) { recipe.sideband.isSoft = parseSwitch(text); }},
        {"--steps", "A,B,C,...", "Of phase shifting, in degrees, or auto (default)",
         [](Recipe& recipe, Text text) { recipe.shifts.steps = parseSteps(text); }},
        {"--set-frames", "N", "How many phase-shifted frames make a set (default all)",
         [](Recipe& recipe, Text text) { recipe.shifts.frames = parseWholeNumber(text); }},
        {"--invert-phase", "", "Take the other sideband, which also mirrors z",
         [](Recipe& recipe, Text) {
             recipe.invertsPhase = true;
             recipe.leftOpen.sign = false;
         }},
        {"--no-invert-phase", "", "Keep the sideband with positive x (default: the one that raises objects)",
         [](Recipe& recipe, Text) { recipe.invertsPhase = recipe.leftOpen.sign = false; }},
        {"--notch", "FX,FY,RADIUS", "Take out parasitic fringes, in cycles a pixel; repeatable", addNotch,
         Occurs::Repeated},
        {"--twin-rounds", "N", "Rounds of twin-image removal, such as 50 (default 0)",
         [](Recipe& recipe, Text text) { recipe.twinRounds = parseWholeNumber(text); }},
        {"--flatten", "N", "The order of a polynomial fitted to the background's phase, or none",
         [](Recipe& recipe, Text text) {
             recipe.flattening.order = text == "none" ? std::nullopt : std::optional(parseWholeNumber(text));
             recipe.leftOpen.flattening = false;
         }},
        {"--flatten-region", "X,Y,W,H", "Where there is only background; repeatable (default: found)",
         [](Recipe& recipe, Text text) { recipe.flattening.regions.push_back(parseRegion(text)); },
         Occurs::Repeated},
        {"--unwrap", "METHOD", listOfNames<Unwrapping>() + " (default fast)",
         [](Recipe& recipe, Text text) { recipe.unwrapping = fromName<Unwrapping>(text); }, Occurs::Optional,
         choicesOf<Unwrapping>()},
        {"--index-step", "N", "For a height: the object's index less the medium's",
         [](Recipe& recipe, Text text) { recipe.material.indexStep = parseNumber(text); }},
        {"--reflection", "on|off", "For a height: the light is reflected by the surface (default off)",
         [](Recipe& recipe, Text text) { recipe.material.reflects = parseSwitch(text); }},
        {"--increment", "N", "For dry mass: the refractive increment in mL/g (default 0.18)",
         [](Recipe& recipe, Text text) { recipe.material.increment = parseNumber(text); }},
    };
    return settings;
}

} // namespace hololoupe
