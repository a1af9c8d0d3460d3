#include "core/analysis/propagator_choice.h"

#include "core/engine/propagator.h"
#include "core/model/scale.h"
#include "kernels/api/launch.h"

#include <cmath>

namespace hololoupe {
namespace {

/// The angular spectrum has finer pixels, so it is kept while it shows this share of the light.
constexpr double leastShareInOutline = 0.7;

/// Nearer than the critical depth, a Fresnel plane is smaller than the sensor. The lighting of an in-line
/// hologram always fills the sensor's outline.
bool mayNeedFresnel(const Recipe& recipe, Size size, double z) {
    return !isInline(recipe.mode) && recipe.optics.known() &&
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
    return outline.grown(1).intersected(Region::whole(size));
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
    Buffer<float> modulus;
    transform->toPlane(transform->prepare(wave, fresnel, z), recipe.optics, {}, z, Region::whole(size),
                       math::ProjectModulus, *modulus.reserve(device, size.area()));

    Buffer<math::Tally> tallies;
    tallies.reserve(device, 2);
    int slot = 0;
    for (const Region area : {sensorOutlineIn(fresnel, size, z), Region::whole(size)})
        reduce<math::tallyLighting>(device, area.size(), {tallies, slot++},
                                    math::LightingArgs{size.width, area.x, area.y, false}, modulus);
    const std::vector<math::Tally> light = tallies.download(device, 2);
    return light[0].weight < leastShareInOutline * light[1].weight ? Propagator::Fresnel
                                                                   : Propagator::Angular;
}

} // namespace hololoupe
