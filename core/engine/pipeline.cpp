#include "core/engine/pipeline.h"

#include "core/recipe/scale.h"
#include <iterator>

namespace hololoupe {
namespace {

/// Where there is no twin to take out, a `remove` is a `fill`.
std::vector<Clean> cleansOf(const Job& job, bool fitted) {
    std::vector<Clean> cleans;
    std::ranges::copy_if(job.recipe.cleans, std::back_inserter(cleans), [&](const Clean& clean) {
        return clean.appliesTo(job.recording.index) &&
               (clean.kind == CleanKind::Remove && canRemoveTwin(job.recipe)) == fitted;
    });
    return cleans;
}

} // namespace

Wave Pipeline::afterRemoves(const Job& job) {
    const Recipe& recipe = job.recipe;
    const Wave recorded = sensor_.wave(job.recording, recipe);
    const SphereMap map(recipe, recorded.size);
    const Wave wave = map.bends() ? sphere_.toSphere(recorded, map) : recorded;
    std::vector<Clean> cleans = cleansOf(job, true);
    for (Clean& clean : cleans)
        clean = map.toWave(clean);
    return removes_.update(wave, recipe, cleans, job.progress);
}

std::vector<RemovedObject> Pipeline::removedObjects(const Job& job) {
    afterRemoves(job);
    return removes_.objects();
}

PreparedWave Pipeline::afterMasks(const Job& job, const Wave& wave, double farthest) {
    const Recipe& recipe = job.recipe;
    const std::vector<Clean> masks = cleansOf(job, false);
    for (const Clean& mask : masks)
        farthest = fartherOf(recipe.optics, farthest, mask.z);
    Propagation& propagation = propagationFor(recipe);
    const PreparedWave prepared = propagation.prepare(wave, recipe, farthest);
    // The masker counts pixels from the corner of the plane, which may lie beside the sensor's.
    const SphereMap map(recipe, wave.size);
    const Region plane = planeRegionOf(recipe, wave.size);
    const Grid ofPlane{plane.size(), prepared.grid.size, prepared.grid.longestShift};
    masks_.update({prepared.values, prepared.grid.size.area(), prepared.stamp, recipe.optics, recipe.pad},
                  masks, job.progress, [&](std::size_t index, Buffer<math::Complex>& values) {
                      Clean inPlane = map.toWave(masks[index]);
                      inPlane.moveBy(-plane.x, -plane.y);
                      masker_.apply(inPlane, recipe.optics, propagation, ofPlane, values);
                  });
    return {&masks_.result(), prepared.grid, masks_.stamp()};
}

PreparedWave Pipeline::forPlane(const Job& job) {
    const Wave wave = afterRemoves(job);
    const bool removesTwin = job.recipe.twinRounds > 0 && canRemoveTwin(job.recipe);
    return afterMasks(job, removesTwin ? twin_.update(wave, job.recipe, job.progress) : wave, job.recipe.z);
}

PreparedWave Pipeline::forSweep(const Job& job, DepthRange range) {
    return afterMasks(job, afterRemoves(job), fartherOf(job.recipe.optics, range.from, range.to));
}

void Pipeline::toPlane(const PreparedWave& wave, const Recipe& recipe, double z, Region region,
                       math::Projection projection, Memory& values) {
    Propagation& propagation = propagationFor(recipe);
    const SphereMap map(recipe, wave.grid.wave);
    if (!map.bends())
        return propagation.toPlane(wave, recipe.optics, recipe.band, z, region, projection, values);
    sphere_.showPlane(map, region, projection, values, [&](Region part, Memory& bent) {
        propagation.toPlane(wave, recipe.optics, recipe.band, z, part, math::ProjectField, bent);
    });
}

Wave Pipeline::cleanedRecording(const Job& job) {
    if (cleansOf(job, true).empty() && cleansOf(job, false).empty())
        return sensor_.wave(job.recording, job.recipe);
    const Wave cleaned = afterAllCleans(job);
    const SphereMap map(job.recipe, cleaned.size);
    return map.bends() ? sphere_.toFlat(cleaned, map) : cleaned;
}

Wave Pipeline::afterAllCleans(const Job& job) {
    if (cleansOf(job, false).empty())
        return afterRemoves(job);
    const PreparedWave masked = forSweep(job, {});
    const Size size = masked.grid.wave;
    const Stamp stamp = keptAtSensor_.update(masked.stamp, [&] {
        propagationFor(job.recipe).toSensor(masked, *atSensor_.reserve(device_, 2 * size.area()));
    });
    return {&atSensor_, size, true, stamp};
}

} // namespace hololoupe
