#include "core/analysis/focus.h"

#include "core/analysis/focus_angular.h"
#include "core/analysis/focus_fresnel.h"
#include "core/analysis/propagator_choice.h"

namespace hololoupe {
namespace {

/// Speckle that fills a sideband with a radius of 0.04 cycles a pixel is about this rough.
constexpr double leastSpeckleRoughness = 0.04;

/// A region belongs to the picture of the recipe's propagator. The other propagator looks at all of its own.
std::optional<FocusCandidate> focusInPlanesOf(Propagator propagator, FocusSubject subject, FocusMetric metric,
                                              const Progress& progress) {
    if (propagator != subject.recipe.propagator)
        subject.region = Region::whole(subject.wave.size);
    if (propagator == Propagator::Fresnel)
        return focusInFresnelPlanes(subject, metric, progress);
    return focusInAngularPlanes(subject, metric, progress);
}

/// An object's depth does not depend on the propagator, but each one shows other objects well. The likelier
/// one is asked first, and the other only if that finds nothing.
FocusCandidate focusInEitherPlanes(const FocusSubject& subject, FocusMetric metric,
                                   const Progress& progress) {
    const Recipe& recipe = subject.recipe;
    const bool isWhole = subject.region == Region::whole(subject.wave.size);
    const bool isFresnel = recipe.propagator == Propagator::Fresnel;
    const bool isOpen = recipe.leftOpen.propagator && !isInline(recipe.mode) && subject.wave.isComplex;
    if (!isFresnel && !isOpen)
        return focusInAngularPlanes(subject, metric, progress);

    const bool isFresnelFirst =
        recipe.leftOpen.propagator && isWhole
            ? isOpen && roughnessOf(subject.device, subject.wave) > leastSpeckleRoughness
            : isFresnel;
    const auto [first, second] = isFresnelFirst ? std::pair(Propagator::Fresnel, Propagator::Angular)
                                                : std::pair(Propagator::Angular, Propagator::Fresnel);
    std::optional<FocusCandidate> best = focusInPlanesOf(first, subject, metric, progress.part(0, 0.7));
    if (best && (best->isSettled() || !isWhole)) {
        // The cells of averaged speckle are coarse, so an object that fits the sensor is looked at again.
        if (!isFresnelFirst || !isOpen || !isWhole ||
            propagatorForPlane(subject.device, subject.wave, recipe, best->z) == Propagator::Fresnel)
            return std::move(*best);
    }
    std::optional<FocusCandidate> other = focusInPlanesOf(second, subject, metric, progress.part(0.7, 1));
    if (other &&
        (!best || (other->isSettled() && (!best->isSettled() || other->significance >= sureSignificance))))
        best = std::move(other);
    return std::move(best).value_or(FocusCandidate{});
}

/// The other sideband's wave is the conjugate, whose plane z is as sharp as this wave's plane -z.
FocusCandidate focusOfOtherSideband(FocusSubject subject, DepthRange range, FocusMetric metric,
                                    const Progress& progress) {
    subject.recipe.depthRange = {-range.to, -range.from};
    FocusCandidate mirrored = focusInEitherPlanes(subject, metric, progress);
    mirrored.z = -mirrored.z;
    std::ranges::reverse(mirrored.curve);
    for (FocusScore& point : mirrored.curve)
        point.z = -point.z;
    return mirrored;
}

} // namespace

Focus findFocus(Engine& engine, const Recording& recording, const Recipe& recipe, Region region,
                FocusMetric metric, const Progress& progress) {
    const Size size = recording.frame->size();
    const Region inside = region.intersected(Region::whole(size));
    if (inside.empty())
        throw Error("the region lies outside the image of {} x {} pixels", size.width, size.height);
    const FocusSubject subject{engine.device(), engine.cleanedWave(recording, recipe, progress.silent()),
                               recipe, inside};

    const std::optional<DepthRange>& range = recipe.depthRange;
    const bool triesOtherSideband = recipe.leftOpen.sign && subject.wave.isComplex &&
                                    !isInline(recipe.mode) && range && (range->from >= 0 || range->to <= 0);
    FocusCandidate best =
        focusInEitherPlanes(subject, metric, progress.part(0, triesOtherSideband ? 0.5 : 1));
    Recipe chosen = recipe;
    double zInWave = best.z;
    if (triesOtherSideband) {
        FocusCandidate mirrored = focusOfOtherSideband(subject, *range, metric, progress.part(0.5, 1));
        if (mirrored.isSettled() && (!best.isSettled() || mirrored.significance > best.significance)) {
            best = std::move(mirrored);
            zInWave = -best.z;
            chosen.invertsPhase = !recipe.invertsPhase;
        }
    }
    if (recipe.leftOpen.propagator)
        chosen.propagator = propagatorForPlane(subject.device, subject.wave, recipe, zInWave);
    return focusFrom(best, chosen, size);
}

} // namespace hololoupe
