#include "core/recipe/recipe_doubts.h"

#include "core/base/length.h"

#include "core/recipe/settings/setting.h"
#include <algorithm>

namespace hololoupe {
namespace {

void addUnusualOptics(Warnings& doubts, const Optics& optics) {
    const auto isOutside = [](double length, double least, double most) {
        return length > 0 && (length < least || length > most);
    };
    const bool isOfElectrons = optics.wavelength < 1e-11;
    if (!isOfElectrons && isOutside(optics.wavelength, 100e-9, 20e-6))
        doubts.push_back({"unusual-wavelength",
                          fmt::format("A wavelength of {} is far from visible light: check its unit.",
                                      formatLength(optics.wavelength))});
    if (isOutside(optics.pixel, isOfElectrons && optics.known() ? 1e-12 : 10e-9, 200e-6))
        doubts.push_back(
            {"unusual-pixel", fmt::format("A pixel of {} is unusual for a camera: check its unit.",
                                          formatLength(optics.pixel))});
    if (optics.index < 1 || optics.index > 4)
        doubts.push_back(
            {"unusual-index",
             fmt::format("A refractive index of {} is unusual: air has 1 and water 1.33.", optics.index)});
}

void addIdleCleans(Warnings& doubts, const Recipe& recipe, Size size, int frames) {
    const auto liesWithin = [&](Point point) {
        return point.x >= -0.5 && point.x <= size.width - 0.5 && point.y >= -0.5 &&
               point.y <= size.height - 0.5;
    };
    for (const Clean& clean : recipe.cleans) {
        const auto [x, y] = clean.centre;
        if (clean.enabled && std::ranges::none_of(clean.path(), liesWithin))
            doubts.push_back(
                {"idle-clean",
                 fmt::format("The clean at ({:g}, {:g}) lies outside the image of {} x {} pixels.", x, y,
                             size.width, size.height)});
        if (clean.enabled && clean.frame && *clean.frame >= frames)
            doubts.push_back(
                {"idle-clean",
                 fmt::format(
                     "The clean at ({:g}, {:g}) is for frame {}, and the input has {}, counted from 0.", x, y,
                     *clean.frame, frames)});
    }
}

void addIdleSettings(Warnings& doubts, const Recipe& recipe) {
    const std::string ofKind =
        recipe.kind().holdsCounts ? "the mode is " + nameOf(recipe.mode) : "a field is taken as it is";
    for (const Setting& setting : recipeSettings())
        if (const Setting::Scope& scope = setting.scope; !setting.suits(recipe) && !setting.isDefault(recipe))
            addWarnings(doubts, {{"idle-setting", fmt::format("{}, since {}.", scope.effect,
                                                              scope.reason ? scope.reason : ofKind)}});
}

} // namespace

Warnings doubtsAbout(const Recipe& recipe, Size size, int frames) {
    Warnings doubts;
    addUnusualOptics(doubts, recipe.optics);
    if (recipe.optics.usesStandIns && !recipe.optics.known() && (recipe.z != 0 || !recipe.cleans.empty()))
        doubts.push_back({"stand-in-optics", "Depths are no true distances while the wavelength or the pixel "
                                             "size is not known."});
    addIdleCleans(doubts, recipe, size, frames);
    if (recipe.background.kind == Background::Kind::Moving && recipe.background.window > frames && frames > 1)
        doubts.push_back(
            {"idle-setting",
             fmt::format("The moving background spans {} frames and the input has {}, so it is their mean.",
                         recipe.background.window, frames)});
    const int averaged = recipe.background.kind == Background::Kind::Moving
                             ? std::min(recipe.background.window, frames)
                             : frames;
    if (recipe.background.isOfInput() && recipe.kind().isInline && averaged > 1 && averaged < 10)
        doubts.push_back(
            {"short-average", fmt::format("The background is an average of only {} frames, so pictures show "
                                          "a faint ghost of each object wherever it has been.",
                                          averaged)});
    if (const auto doubt = doubtAboutRegions(recipe.flattening, size))
        doubts.push_back({"few-background-regions", *doubt});
    addIdleSettings(doubts, recipe);
    return doubts;
}

// Terahertz holography has wavelengths of up to about 15 pixels.
void requirePlausible(const Optics& optics) {
    if (optics.known() && optics.wavelength > 20e-6 && optics.wavelength > 25 * optics.pixel)
        throw Error("a wavelength of {} is {:.0f} times the pixel of {}, so one of them has the wrong unit",
                    formatLength(optics.wavelength), optics.wavelength / optics.pixel,
                    formatLength(optics.pixel));
}

} // namespace hololoupe
