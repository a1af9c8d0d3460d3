#include "core/film/telling_frame.h"
#include "core/base/error.h"
#include "core/film/camera_signs.h"

namespace hololoupe {

SampledFrames sampleFrames(int frames, const ReadFrame& read) {
    constexpr int intervals = 4;
    SampledFrames sampled;
    for (int place = 0; place <= intervals; ++place) {
        const auto frame = static_cast<int>(std::int64_t{frames - 1} * place / intervals);
        try {
            if (!sampled.contains(frame))
                sampled.emplace(frame, read(frame));
        } catch (const Error&) {
            continue;
        }
    }
    return sampled;
}

int tellingFrameAmong(const SampledFrames& sampled) {
    std::map<int, double> spreads;
    double widest = 0;
    for (const auto& [frame, image] : sampled)
        widest = std::max(widest, spreads[frame] = spreadOf(*image));
    for (const auto& [frame, spread] : spreads)
        if (spread >= widest / 3)
            return frame;
    return 0;
}

int tellingFrameOf(int frames, const ReadFrame& read) {
    return frames == 1 ? 0 : tellingFrameAmong(sampleFrames(frames, read));
}

} // namespace hololoupe
