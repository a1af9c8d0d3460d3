#include "core/engine/sensor_stage.h"

#include "kernels/api/launch.h"

namespace hololoupe {

KindStage& SensorStage::stageFor(const Recipe& recipe) {
    std::unique_ptr<KindStage>& stage = stages_.at(static_cast<std::size_t>(recipe.mode));
    if (!stage)
        stage = createKindStage(recipe.mode, {device_, frame_, sidebands_});
    return *stage;
}

Wave SensorStage::hologram(const Recording& recording, const Recipe& recipe) {
    findings_ = {};
    return notches_.update(stageFor(recipe).hologram(recording, recipe, findings_), recipe.notches);
}

Wave SensorStage::wave(const Recording& recording, const Recipe& recipe) {
    const Wave result = stageFor(recipe).waveOf(hologram(recording, recipe), recording, recipe, findings_);
    if (!recipe.invertsPhase || !result.isComplex)
        return result;
    const Size size = result.size;
    const Stamp stamp = conjugated_.update(result.stamp, [&] {
        run<math::conjugateWave>(device_, size, math::WaveArgs{size.width, size.height},
                                 recast<math::Complex>(*result.values),
                                 recast<math::Complex>(conjugate_.reserve(device_, result.floatCount())));
    });
    return {&conjugate_, size, true, stamp};
}

Findings SensorStage::findingsOf(const Recording& recording, const Recipe& recipe, View view) {
    if (view == View::Raw)
        return {};
    const Wave shown = hologram(recording, recipe);
    if (view != View::Hologram && view != View::Spectrum)
        stageFor(recipe).waveOf(shown, recording, recipe, findings_);
    counted_.update(shown.stamp, [&] { repairedPixels_ = stageFor(recipe).repairedPixels(); });
    findings_.repairedPixels = repairedPixels_;
    return findings_;
}

} // namespace hololoupe
