#include "core/engine/fringes/empty_hologram.h"

#include "core/engine/fringes/fringe_survey.h"

namespace hololoupe {

EmptyWave examineEmptyHologram(Device& device, const Wave& empty, const Wave& hologram,
                               FrequencyDisk sideband) {
    constexpr double leastDepthRatio = 0.2, leastLikeness = 0.7;
    Demodulator demodulator(device);
    const FringeSurvey ofEmpty(device, empty, demodulator.unscaled(empty, {sideband})),
        ofHologram(device, hologram, demodulator.unscaled(hologram, {sideband}));
    if (ofEmpty.depth() <= leastDepthRatio * ofHologram.depth())
        return EmptyWave::Missing;
    if (!ofEmpty.isSpeckled())
        return EmptyWave::Smooth;
    return ofEmpty.likenessTo(ofHologram) > leastLikeness ? EmptyWave::SameSpeckle : EmptyWave::OtherSpeckle;
}

} // namespace hololoupe
