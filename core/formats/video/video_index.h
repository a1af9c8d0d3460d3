#pragma once

#include "core/platform/input_file.h"
#include "kernels/api/geometry.h"

#include <vector>

namespace hololoupe {

/// What ffprobe tells of a film without decoding it. Times are in ticks.
struct VideoIndex {
    Size size;
    std::string pixelFormat; ///< In ffmpeg's words: "gray16le", "yuv420p", ...
    bool lumaOnly = false;   ///< Grey, though the pixel format says otherwise.
    double frameRate = 0;
    double tick = 0; ///< In seconds.
    int frames = 0;
    std::vector<std::int64_t> times;    ///< Of each frame. Empty when the file cannot tell them all apart.
    std::vector<std::int64_t> keyTimes; ///< Of the frames at which decoding can start.
    bool damaged = false;
};

VideoIndex indexVideo(const InputFile& file);

} // namespace hololoupe
