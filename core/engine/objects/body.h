#pragma once

#include "core/base/outline.h"
#include "core/base/raster.h"

namespace hololoupe {

/// An object while it is being searched for.
struct Body {
    Outline outline; ///< In the frame's pixels.
    double z = 0;    ///< In a plane wave.
    int level = 0;   ///< Its wave is in this level's pixels.
    WavePatch wave;
    float contrast = 0;   ///< The usual modulus of its wave.
    float clutter = 0;    ///< The same around it.
    bool isThick = false; ///< Its inside is sharp in many planes, so only its outline tells its depth.
};

/// In a level's pixels: anything of a smaller area shows no shape of its own.
inline constexpr std::size_t speckArea = 80;
/// An object of more contrast takes or delays much of the light.
inline constexpr float strongContrast = 0.35f;

inline bool isSpeck(const Body& body) {
    return areaOf(body.outline) < static_cast<double>(speckArea << 2 * body.level);
}

} // namespace hololoupe
