#include "core/engine/view_stage.h"

#include "core/engine/objects/placing.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"
#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

/// Finer than a search for one object, since no second pass refines it.
constexpr double sharpestStep = 0.02;

/// The stages count the pixels of a plane from its corner.
Region fromCornerOf(Region plane, Region region) {
    return {region.x - plane.x, region.y - plane.y, region.width, region.height};
}

} // namespace

math::Projection projectionFor(View view) {
    switch (view) {
    case View::Modulus:
        return math::ProjectModulus;
    case View::Intensity:
        return math::ProjectIntensity;
    case View::Phase:
        return math::ProjectPhase;
    case View::Real:
        return math::ProjectReal;
    case View::Imaginary:
        return math::ProjectImaginary;
    default:
        return math::ProjectField;
    }
}

bool isFlattened(const Recipe& recipe, View view) {
    return recipe.flattening.order && view != View::Modulus && view != View::Intensity;
}

void ViewStage::showCoarsely(const Job& job, View view, Region region, int step, Buffer<float>& values) {
    const Recipe& recipe = job.recipe;
    const PreparedWave wave = pipeline_.forPlane(job);
    // The bins keep their frequencies on the coarser grid, and only become fewer.
    math::Transfer transfer =
        withBand(transferTo(wave.grid, recipe.optics, recipe.z), recipe.band, wave.grid.wave.width);
    transfer.x.count /= step;
    transfer.y.count /= step;
    if (step > 1)
        keptCoarse_.update({wave.stamp, step}, [&] {
            const Size stored = storedSize(device_, {transfer.x.count, transfer.y.count});
            run<math::cropSpectrum>(device_, stored, math::CropArgs{stored.width, stored.height, step},
                                    *wave.values, coarse_.reserve(device_, stored.area()));
        });
    device_.refocus(step > 1 ? *coarse_ : **wave.values, transfer, region, projectionFor(view), *values);
}

void ViewStage::show(const Job& job, View view, Region region, Buffer<float>& values) {
    if (view == View::Raw)
        pipeline_.sensor().showRaw(job.recording, region, values);
    else if (sweepsDepth(view))
        showVolume(job, view, region, values);
    else if (view == View::Hologram)
        showHologram(job, region, values);
    else if (view == View::Spectrum)
        showSpectrum(job, values);
    else
        showPlane(job, view, region, values);
}

void ViewStage::showPlane(const Job& job, View view, Region region, Buffer<float>& values) {
    const Recipe& recipe = job.recipe;
    const PreparedWave wave = pipeline_.forPlane(job);
    const auto toPlane = [&](Region part, math::Projection projection, Memory& target) {
        pipeline_.toPlane(wave, recipe, recipe.z, part, projection, target);
    };
    if (!isFlattened(recipe, view) && !isUnwrapped(view))
        return toPlane(region, projectionFor(view), *values);

    const Region whole = planeRegionOf(recipe, wave.grid.wave);
    Flattening flattening = recipe.flattening;
    for (Region& background : flattening.regions)
        background = fromCornerOf(whole, background);
    const Wave plane =
        phase_.flattened({wave.stamp, whole.size(), recipe.optics, recipe.band, recipe.z}, flattening,
                         [&](Memory& target) { toPlane(whole, math::ProjectField, target); });
    if (isUnwrapped(view))
        phase_.showUnwrapped(recipe.unwrapping, unitsPerRadian(recipe, view), fromCornerOf(whole, region),
                             values, job.progress);
    else
        project(plane, fromCornerOf(whole, region), projectionFor(view), values);
}

bool ViewStage::showObjects(const Job& job, View view, Region region, Buffer<float>& values) {
    if (!canRemoveTwin(job.recipe))
        return false;
    const std::shared_ptr<const FoundObjects> found = pipeline_.objectsIn(job, Searched::AllDepths);
    if (!found->areAllThereIs)
        return false;
    const Raster<float> picture =
        (view == View::AllInFocus ? allInFocus : depthMapOf)(found->objects, region);
    values.upload(device_, picture.values.data(), picture.values.size());
    return true;
}

void ViewStage::showVolume(const Job& job, View view, Region region, Buffer<float>& values) {
    const Recipe& recipe = job.recipe;
    const Size size = job.recording.frame->size();
    if (!isSlice(view) && showObjects(job, view, region, values))
        return;
    const DepthRange range = depthRangeOf(recipe, size);
    const PreparedWave wave = pipeline_.forSweep(job, range);
    // What lies outside a crop has its say in the depths inside it.
    const VolumeStage::Sweep sweep{wave.stamp, recipe.optics, recipe.band,
                                   isSlice(view) ? regionOf(recipe, size) : planeRegionOf(recipe, size),
                                   isSlice(view) || recipe.planes
                                       ? evenDepths(recipe, size)
                                       : searchDepths(recipe.optics, range, sharpestStep)};
    const auto toPlane = [&](double z, math::Projection projection, Memory& plane) {
        pipeline_.toPlane(wave, recipe, z, sweep.region, projection, plane);
    };
    if (isSlice(view)) {
        const auto& slices = volume_.slices(sweep, slicePointOf(recipe, size), toPlane, job.progress);
        values.copyFrom(device_, view == View::SliceXz ? slices.xz : slices.yz, region.size().area());
    } else {
        const auto& sharpest = volume_.sharpest(sweep, recipe.mode, toPlane, job.progress);
        project({view == View::AllInFocus ? &sharpest.modulus : &sharpest.depth, sweep.region.size()},
                fromCornerOf(sweep.region, region), math::ProjectReal, values);
    }
}

/// Off-axis, cleans change the demodulated wave, and the fringes stay as they were recorded.
Wave ViewStage::shownHologram(const Job& job) {
    return job.recipe.kind().hasCarrier ? pipeline_.sensor().hologram(job.recording, job.recipe)
                                        : pipeline_.cleanedRecording(job);
}

void ViewStage::showHologram(const Job& job, Region region, Buffer<float>& values) {
    // A complex wave is shown as a camera would see it.
    const bool isWave = job.recipe.kind().combinesFrames ||
                        (!job.recipe.kind().holdsCounts && job.recording.frame->isComplex());
    project(shownHologram(job), region, isWave ? math::ProjectIntensity : math::ProjectReal, values);
}

void ViewStage::showSpectrum(const Job& job, Buffer<float>& values) {
    const Wave wave = shownHologram(job);
    const Grid grid = Grid::periodic(wave.size);
    spectrum_.update(wave, Region::whole(wave.size), grid);
    const bool byColumns = device_.transposesSpectra();
    // Off-axis, the band is counted from the carrier.
    const std::optional<Band> band = job.recipe.kind().hasCarrier ? std::nullopt : job.recipe.band;
    const math::SpectrumViewArgs args{withBand(identityTransfer(grid), band, wave.size.width),
                                      byColumns ? wave.size.height : 1, byColumns ? 1 : wave.size.width};
    run<math::showSpectrum>(device_, wave.size, args, spectrum_.values(), values);
}

void ViewStage::project(const Wave& wave, Region region, math::Projection projection, Buffer<float>& values) {
    const math::ProjectArgs args{wave.size.width, region.x,       region.y,
                                 region.width,    wave.isComplex, projection};
    run<math::project>(device_, region.size(), args, *wave.values, values);
}

} // namespace hololoupe
