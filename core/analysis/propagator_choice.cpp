#include "core/analysis/propagator_choice.h"

#include "core/engine/propagator.h"
#include "core/recipe/scale.h"
#include "kernels/api/launch.h"

#include <cmath>

namespace hololoupe {
namespace {

/// The angular spectrum has finer pixels, so it is kept while it shows this share of the light.
constexpr double leastShareInOutline = 0.7;

/// A far object lights the whole sensor. A wave that covers less than this share of it only spreads out.
constexpr double leastCoverage = 0.1;
/// Noise lights the whole of a Fresnel plane evenly, and an object leaves its rim darker than this share of
/// the mean.
constexpr double brightestRim = 0.8;

/// Nearer than the critical depth, a Fresnel plane is smaller than the sensor. The lighting of an in-line
/// hologram always fills the sensor's outline. Only the angular spectrum can be periodic.
bool mayNeedFresnel(const Recipe& recipe, Size size, double z) {
    return !recipe.kind().isInline && recipe.pad == Pad::Auto && recipe.optics.canPropagate() &&
           std::abs(recipe.optics.planeWaveDepth(z)) > criticalDepth(recipe.optics, size);
}

/// The pixels of the Fresnel plane z that lie straight in front of the sensor.
Region sensorOutlineIn(const Recipe& fresnel, Size size, double z) {
    const PlaneScale sensor(fresnel, size, 0), plane(fresnel, size, z);
    const Point first = plane.pixelOf(sensor.placeOf({0, 0}));
    const Point last = plane.pixelOf(sensor.placeOf({size.width - 1.0, size.height - 1.0}));
    const auto pixel = [](double at) { return static_cast<int>(std::lround(at)); };
    const Region outline{pixel(first.x), pixel(first.y), pixel(last.x) - pixel(first.x) + 1,
                         pixel(last.y) - pixel(first.y) + 1};
    return outline.grown(1).intersected(planeRegionOf(fresnel, size));
}

} // namespace

Propagator suitablePropagator(Engine& engine, const Recording& recording, const Recipe& recipe) {
    if (!mayNeedFresnel(recipe, recording.frame->size(), recipe.z))
        return Propagator::Angular;
    // A clean lies in the pixels of one propagator, so it must not sway the choice between them.
    Recipe uncleaned = recipe;
    uncleaned.cleans.clear();
    return propagatorForPlane(engine.device(), engine.cleanedWave(recording, uncleaned), recipe, recipe.z);
}

Propagator propagatorForPlane(Device& device, const Wave& wave, const Recipe& recipe, double z) {
    const Size size = wave.size;
    if (!mayNeedFresnel(recipe, size, z))
        return Propagator::Angular;
    Recipe fresnel = recipe;
    fresnel.propagator = Propagator::Fresnel;
    const std::unique_ptr<Propagation> transform = createFresnelTransform(device);
    const PreparedWave prepared = transform->prepare(wave, fresnel, z);
    const Region plane = planeRegionOf(fresnel, size);
    Buffer<float> modulus;
    Buffer<math::Tally> tally;
    const auto showPlaneAt = [&](double depth) {
        transform->toPlane(prepared, recipe.optics, {}, depth, plane, math::ProjectModulus,
                           *modulus.reserve(device, plane.size().area()));
    };
    // The weight is the sum of the intensity, and the first sum that of the modulus.
    const auto lightIn = [&](Region area) {
        reduce<math::tallyLighting>(
            device, area.size(), {tally.reserve(device, 1)},
            math::LightingArgs{plane.width, area.x - plane.x, area.y - plane.y, false}, modulus);
        return tally.download(device, 1).front();
    };

    showPlaneAt(0);
    const math::Tally atSensor = lightIn(Region::whole(size));
    if (std::pow(atSensor.first, 2) < leastCoverage * atSensor.weight * static_cast<double>(size.area()))
        return Propagator::Angular;

    showPlaneAt(z);
    const Region inner = plane.grown(-std::min(plane.width, plane.height) / 10);
    const double all = lightIn(plane).weight, inRim = all - lightIn(inner).weight;
    const double rimShare =
        1 - static_cast<double>(inner.size().area()) / static_cast<double>(plane.size().area());
    const bool isLarge = lightIn(sensorOutlineIn(fresnel, size, z)).weight < leastShareInOutline * all;
    return isLarge && inRim < brightestRim * rimShare * all ? Propagator::Fresnel : Propagator::Angular;
}

} // namespace hololoupe
