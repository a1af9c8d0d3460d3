#pragma once

#include "core/base/image.h"
#include <functional>
#include <map>

namespace hololoupe {

using ReadFrame = std::function<std::shared_ptr<const Image>(int frame)>;

using SampledFrames = std::map<int, std::shared_ptr<const Image>>;

/// Up to five frames from all over the film, without those that cannot be read.
SampledFrames sampleFrames(int frames, const ReadFrame& read);

/// The frame that speaks for a film: the first, unless it is dark or blank beside a few others, or cannot be
/// read.
int tellingFrameOf(int frames, const ReadFrame& read);

int tellingFrameAmong(const SampledFrames& sampled);

} // namespace hololoupe
