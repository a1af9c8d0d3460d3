#include "core/recipe/recipe.h"

#include "core/base/image.h"
#include "core/base/length.h"

#include "core/recipe/settings/setting.h"
#include <cmath>

namespace hololoupe {

void takeChoices(Recipe& recipe, const Recipe& recognised) {
    for (const Setting& setting : recipeSettings())
        if (setting.open && recipe.leftOpen.*setting.open)
            setting.value.copy(recipe, recognised);
}

void closeWhatChanged(Recipe& edited, const Recipe& before) {
    for (const Setting& setting : recipeSettings())
        if (setting.open && !setting.value.equal(edited, before))
            edited.leftOpen.*setting.open = false;
    if (edited.sideband.carrier != before.sideband.carrier && edited.sideband.carrier)
        edited.leftOpen.sign = false;
    if (edited.cleans != before.cleans || edited.crop != before.crop)
        edited.leftOpen.sign = edited.leftOpen.propagator = false;
}

void setMode(Recipe& recipe, Mode mode) {
    recipe.mode = mode;
    recipe.leftOpen.mode = false;
    if (!recipe.kind().hasPointSource)
        recipe.optics.sourceDistance = 0;
}

void showEverything(Recipe& recipe) {
    for (Clean& clean : recipe.cleans)
        clean.isAlone = false;
}

Recipe pictureOnly(Recipe recipe) {
    recipe.regions.clear();
    recipe.frameRate = 0;
    return recipe;
}

Recipe frameOnly(const Recipe& recipe) {
    return {.input = recipe.input,
            .moreInputs = recipe.moreInputs,
            .reading = recipe.reading,
            .channel = recipe.channel};
}

Recipe beforeCleans(const Recipe& recipe) {
    return {.backgroundMethod = recipe.backgroundMethod,
            .channel = recipe.channel,
            .mosaic = recipe.mosaic,
            .pedestal = recipe.pedestal,
            .cancelsFlicker = recipe.cancelsFlicker,
            .optics = recipe.optics,
            .mode = recipe.mode,
            .sideband = recipe.sideband,
            .shifts = recipe.shifts,
            .invertsPhase = recipe.invertsPhase,
            .notches = recipe.notches,
            .propagator = recipe.propagator,
            .pad = recipe.pad};
}

std::vector<int> distinctFrames(const Recipe& recipe, std::vector<int> frames, int inputFrames) {
    const int length = recipe.kind().combinesFrames ? recipe.shifts.setLength(inputFrames) : 1;
    if (length <= 1 || frames.size() <= 1)
        return frames;
    frames.erase(std::unique(frames.begin(), frames.end(),
                             [length](int a, int b) { return a / length == b / length; }),
                 frames.end());
    if (frames.size() > 1 && frames.back() / length == inputFrames / length)
        frames.pop_back(); // Its set is not whole.
    return frames;
}

bool canRemoveTwin(const Recipe& recipe) {
    return recipe.kind().isInline && recipe.propagator == Propagator::Angular;
}

Region regionOf(const Recipe& recipe, Size size) {
    const Region region = recipe.crop.value_or(Region::whole(size)).intersected(Region::whole(size));
    if (recipe.crop && region.empty())
        throw Error("the crop lies outside the image of {} x {} pixels", size.width, size.height);
    return region;
}

Point slicePointOf(const Recipe& recipe, Size size) {
    const Region region = regionOf(recipe, size);
    const Point point = recipe.slicePoint.value_or(
        Point{region.x + (region.width - 1) / 2.0, region.y + (region.height - 1) / 2.0});
    return {std::clamp<double>(std::round(point.x), region.x, region.x + region.width - 1),
            std::clamp<double>(std::round(point.y), region.y, region.y + region.height - 1)};
}

bool needsOptics(const Recipe& recipe, View view) {
    if (sweepsDepth(view) || (view != View::Raw && !recipe.cleans.empty()))
        return true;
    // Fringes give the wave at the sensor whatever the optics are.
    const bool showsSensor = recipe.z == 0 && recipe.kind().measuresPhase();
    return dependsOnDepth(view) && (!showsSensor || (isUnwrapped(view) && view != View::Unwrapped));
}

bool hasOpticsFor(const Recipe& recipe, View view) {
    const bool showsLengths = view >= View::DepthMap || (isUnwrapped(view) && view != View::Unwrapped);
    return !needsOptics(recipe, view) ||
           (showsLengths ? recipe.optics.known() : recipe.optics.canPropagate());
}

double depthFactorBetween(const Optics& before, const Optics& after) {
    const bool followsOptics =
        (before.usesStandIns || after.usesStandIns) && before.canPropagate() && after.canPropagate();
    return followsOptics ? before.ringAreaPerDepth() / after.ringAreaPerDepth() : 1;
}

void scaleDepthsShown(Recipe& recipe, double factor) {
    recipe.z *= factor;
    if (recipe.depthRange)
        recipe.depthRange = {recipe.depthRange->from * factor, recipe.depthRange->to * factor};
}

void scaleDepthsOfCleans(Recipe& recipe, double factor) {
    for (Clean& clean : recipe.cleans)
        clean.z *= factor;
}

} // namespace hololoupe
