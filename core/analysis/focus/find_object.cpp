#include "core/analysis/focus/depth_search.h"
#include "core/analysis/focus/focus_judge.h"
#include "core/analysis/focus/focus_window.h"
#include "core/recipe/depths.h"

#include <cmath>

namespace hololoupe {
namespace {

/// In pixels: the part of a picture that is made sharp where no object can be outlined, and the disk that is
/// cleaned.
constexpr double patchRadius = 88, plainRadius = 28;
/// An object that stands this many times above its clutter is just clear.
constexpr double clearStrength = 3;

FoundObject withFocus(const OutlinedObject& object, Focus focus, const Optics& optics) {
    FoundObject found{centreOf(object.outline), 0, std::move(focus), object.outline};
    for (const Point corner : object.outline)
        found.radius = std::max(found.radius, Line{found.centre, corner}.length());
    found.radius += marginAround(object.outline, optics);
    return found;
}

/// The curve is for the user to look at. The depth is that of the object's own fit.
Focus focusOf(const OutlinedObject& object, const FocusSubject& subject, const Progress& progress) {
    constexpr std::size_t mostPlanes = 48;
    Recipe recipe = subject.recipe;
    const Size size = subject.wave.size;
    DepthRange range = depthRangeOf(recipe, size);
    if (object.z > range.to)
        range.to = recipe.optics.trueDepth(1.5 * recipe.optics.planeWaveDepth(object.z));
    const DepthScale scale(recipe.optics, range);
    std::vector<double> depths = {object.z};
    for (std::size_t plane = 0; plane <= mostPlanes && range.to > range.from; ++plane)
        depths.push_back(scale.depthAt(1.0 * static_cast<double>(plane) / mostPlanes));
    std::ranges::sort(depths);

    const Disk disk{centreOf(object.outline), calipersOf(object.outline).length / 2 + 4};
    const Region region = disk.box().united(subject.region).intersected(Region::whole(size));
    const std::vector<double> scores = FocusWindow(subject.device, subject.wave, recipe, region)
                                           .sweepEdges(depths, {&disk, 1}, progress)
                                           .front();
    FocusCandidate candidate{
        .z = object.z, .significance = clearSignificance * std::max(object.strength / clearStrength, 1.0)};
    candidate.atEdge =
        recipe.depthRange && range.to > range.from && (object.z == range.from || object.z == range.to);
    for (std::size_t plane = 0; plane < depths.size(); ++plane)
        candidate.curve.push_back({depths[plane], scores[plane]});
    Focus focus = focusFrom(candidate, recipe, size);
    // Dust on the sensor is just what was asked for.
    std::erase_if(focus.warnings, [](const Warning& warning) { return warning.code == "focus-too-near"; });
    return focus;
}

} // namespace

std::optional<FoundObject> findObject(Engine& engine, const Recording& recording, const Recipe& recipe,
                                      Point near, const Progress& progress) {
    const Size size = recording.frame->size();
    if (!(near.x >= -0.5 && near.y >= -0.5 && near.x <= size.width - 0.5 && near.y <= size.height - 0.5))
        throw Error("({}, {}) lies outside the image of {} x {} pixels", near.x, near.y, size.width,
                    size.height);
    // A click points at the picture that is shown, so the search keeps that picture's sign and propagator.
    Recipe shown = recipe;
    shown.leftOpen = {};
    const Region patch = Disk{near, patchRadius}.box().intersected(Region::whole(size));
    const auto focusOfPatch = [&] {
        return findFocus(engine, recording, shown, patch, FocusMetric::Auto, progress.part(0, 0.5));
    };
    // Speckle has no rings and no outline to follow.
    if (recipe.propagator == Propagator::Fresnel)
        return FoundObject{near, plainRadius, focusOfPatch()};

    const auto subjectIn = [&](Region region) {
        return FocusSubject{engine.device(), engine.cleanedWave(recording, shown, progress.silent()), shown,
                            region};
    };
    // A clear object is outlined in the plane in which it vanishes from the modulus.
    const std::optional<FocusCandidate> clear = focusOnClearObject(subjectIn(patch), progress.silent());
    const bool hasPhase = !recipe.kind().isInline && subjectIn(patch).wave.isComplex;
    const std::optional<Focus> ofPatch = clear      ? focusFrom(*clear, shown, size)
                                         : hasPhase ? std::optional(focusOfPatch())
                                                    : std::nullopt;
    const bool isPatchSharp = ofPatch && ofPatch->warnings.empty();
    shown.z = isPatchSharp ? ofPatch->z : shown.z;
    if (const std::optional<OutlinedObject> object =
            engine.objectAt(recording, shown, near, progress.part(0.5, 0.9)))
        return withFocus(*object,
                         isPatchSharp && object->z == ofPatch->z
                             ? *ofPatch
                             : focusOf(*object, subjectIn(Disk{near, 1}.box()), progress.part(0.9, 1)),
                         recipe.optics);
    // A complex wave need have no separate objects: it may be of a chart or a tissue.
    return isPatchSharp ? std::optional(FoundObject{near, plainRadius, *ofPatch}) : std::nullopt;
}

Clean cleanOf(const FoundObject& object, const Recipe& recipe) {
    Clean clean{object.centre, roundedDepth(recipe.optics, object.focus.z), object.radius,
                recipe.kind().defaultClean()};
    if (!object.outline.empty()) {
        clean.setOutline(object.outline);
        clean.radius = marginAround(object.outline, recipe.optics);
    }
    return clean;
}

} // namespace hololoupe
