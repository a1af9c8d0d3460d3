#include "core/engine/sphere_stage.h"

#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

math::ResampleArgs resamplingOf(const SphereMap& map, int bend, Region source, bool isComplex, Region result,
                                math::Projection projection) {
    const auto axis = [](int start, int count, int resultStart, double middle, double slope) {
        return math::ResampleAxis{
            start, count, resultStart, static_cast<float>(middle), 1, static_cast<float>(slope)};
    };
    return {.x = axis(source.x, source.width, result.x, map.middle().x, map.slopes().x),
            .y = axis(source.y, source.height, result.y, map.middle().y, map.slopes().y),
            .bend = bend,
            .isComplex = isComplex,
            .width = result.width,
            .projection = projection};
}

} // namespace

Wave SphereStage::toSphere(const Wave& flat, const SphereMap& map) {
    return resample(flat, map, math::BendToSphere, bent_);
}

Wave SphereStage::toFlat(const Wave& bent, const SphereMap& map) {
    return resample(bent, map, math::BendToFlat, flat_);
}

Wave SphereStage::resample(const Wave& wave, const SphereMap& map, int bend, Resampled& result) {
    const Stamp stamp = result.kept.update({wave.stamp, map}, [&] {
        const Region whole = Region::whole(wave.size);
        const math::Projection projection = wave.isComplex ? math::ProjectField : math::ProjectReal;
        run<math::resampleWave>(device_, wave.size,
                                resamplingOf(map, bend, whole, wave.isComplex, whole, projection),
                                *wave.values, result.values.reserve(device_, wave.floatCount()));
    });
    return {&result.values, wave.size, wave.isComplex, stamp};
}

void SphereStage::showPlane(const SphereMap& map, Region region, math::Projection projection, Memory& values,
                            const std::function<void(Region, Memory&)>& refocus) {
    const Region needed = map.toWave(region).grown(HL_TAPS / 2 + 1).intersected(Region::whole(map.size()));
    refocus(needed, *plane_.reserve(device_, 2 * needed.size().area()));
    run<math::resampleWave>(device_, region.size(),
                            resamplingOf(map, math::BendToFlat, needed, true, region, projection), plane_,
                            Recast<float>{&values});
}

} // namespace hololoupe
