#include "core/analysis/focus/focus.h"

#include "core/analysis/focus/focus_angular.h"
#include "core/analysis/focus/focus_fresnel.h"
#include "core/analysis/phase_sign.h"
#include "core/analysis/propagator_choice.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

/// A region belongs to the picture of the recipe's propagator. The other propagator looks at all of its own.
std::optional<FocusCandidate> focusInPlanesOf(Propagator propagator, FocusSubject subject, FocusMetric metric,
                                              const Progress& progress) {
    if (propagator != subject.recipe.propagator)
        subject.region = Region::whole(subject.wave.size);
    if (propagator == Propagator::Fresnel)
        return focusInFresnelPlanes(subject, metric, progress);
    return focusInAngularPlanes(subject, metric, progress);
}

/// Asks one propagator, and the other only if the first finds no clear peak.
FocusCandidate focusWithFallback(Propagator first, const FocusSubject& subject, FocusMetric metric,
                                 const Progress& progress) {
    const std::optional<FocusCandidate> best = focusInPlanesOf(first, subject, metric, progress.part(0, 0.7));
    if (best && (best->isSettled() || subject.region != Region::whole(subject.wave.size)))
        return *best;
    const std::optional<FocusCandidate> other =
        focusInPlanesOf(first == Propagator::Fresnel ? Propagator::Angular : Propagator::Fresnel, subject,
                        metric, progress.part(0.7, 1));
    return best && !(other && other->isSettled()) ? *best : other.value_or(FocusCandidate{});
}

/// A rough wave is searched in Fresnel planes first. Their cells of averaged speckle are coarse, so an object
/// that turns out to fit the sensor is looked at again with the angular spectrum.
FocusCandidate focusOnRoughWave(const FocusSubject& subject, double roughness, FocusMetric metric,
                                const Progress& progress) {
    const std::optional<FocusCandidate> coarse = focusInFresnelPlanes(subject, metric, progress.part(0, 0.5));
    if (coarse && coarse->isSettled() &&
        propagatorForPlane(subject.device, subject.wave, subject.recipe, coarse->z) == Propagator::Fresnel)
        return *coarse;
    FocusCandidate fine = focusInAngularPlanes(subject, metric, progress.part(0.5, 1));
    const bool confirms = coarse && std::abs(fine.z / coarse->z - 1) < 0.15;
    // Speckle has false peaks in the far planes of the angular spectrum. Noise differs from speckle only in
    // the plane where it was added.
    const Optics& optics = subject.recipe.optics;
    const double depth = std::abs(optics.planeWaveDepth(fine.z));
    if (roughness >= speckleRoughness && !confirms &&
        (depth < depthOfField(optics) || depth > 2 * criticalDepth(optics, subject.wave.size)))
        fine.significance = std::min(fine.significance, faintSignificance);
    if (!coarse || (!coarse->isClear() && fine.significance > coarse->significance))
        return fine;
    const bool isSure = roughness >= speckleRoughness && coarse->significance >= sureSignificance;
    const bool outranks = !coarse->isSettled() || (!isSure && fine.significance > coarse->significance);
    return fine.isSettled() && (confirms || outranks) ? fine : *coarse;
}

/// An object's depth does not depend on the propagator, but each propagator shows other objects well.
FocusCandidate focusInEitherPlanes(const FocusSubject& subject, FocusMetric metric,
                                   const Progress& progress) {
    const Recipe& recipe = subject.recipe;
    if (!recipe.leftOpen.propagator || subject.region != Region::whole(subject.wave.size))
        return recipe.propagator == Propagator::Fresnel
                   ? focusWithFallback(Propagator::Fresnel, subject, metric, progress)
                   : focusInAngularPlanes(subject, metric, progress);
    const double roughness = recipe.kind().isInline ? 0 : roughnessOf(subject.device, subject.wave);
    if (roughness > likelyRoughness)
        return focusOnRoughWave(subject, roughness, metric, progress);
    return roughness > faintRoughness ? focusWithFallback(Propagator::Angular, subject, metric, progress)
                                      : focusInAngularPlanes(subject, metric, progress);
}

/// The other sideband's wave is the conjugate, whose plane z is as sharp as this wave's plane -z.
FocusCandidate onOtherSideband(FocusCandidate mirrored) {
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
    const bool triesOtherSideband = choosesSign(recipe) && range && (range->from >= 0 || range->to <= 0);
    FocusCandidate best =
        focusInEitherPlanes(subject, metric, progress.part(0, triesOtherSideband ? 0.5 : 1));
    Recipe chosen = recipe;
    double zInWave = best.z;
    if (triesOtherSideband) {
        FocusSubject behind = subject;
        behind.recipe.depthRange = {-range->to, -range->from};
        FocusCandidate mirrored = onOtherSideband(focusInEitherPlanes(behind, metric, progress.part(0.5, 1)));
        if (mirrored.isSettled() && (!best.isSettled() || mirrored.significance > best.significance)) {
            best = std::move(mirrored);
            zInWave = -best.z;
            chosen.invertsPhase = !recipe.invertsPhase;
        }
    }
    if (recipe.leftOpen.propagator)
        chosen.propagator = propagatorForPlane(subject.device, subject.wave, recipe, zInWave);
    chosen.z = best.z;
    const bool isSymmetric = !range || (-best.z >= range->from && -best.z <= range->to);
    if (choosesSign(recipe) && isSymmetric && best.isClear() &&
        prefersOtherSideband(engine, recording, chosen)) {
        best = onOtherSideband(std::move(best));
        chosen.invertsPhase = !chosen.invertsPhase;
    }
    return focusFrom(best, chosen, size);
}

} // namespace hololoupe
