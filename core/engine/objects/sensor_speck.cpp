#include "core/engine/objects/sensor_speck.h"

#include "core/base/blobs.h"

#include <algorithm>

namespace hololoupe {

std::optional<OutlinedObject> speckOnSensor(const Raster<float>& hologram, Point place) {
    constexpr double aimReach = 6, largestRadius = 12;
    // Gaussian noise passes 7 times its median size in one pixel of 400,000.
    constexpr float leastStandingOut = 7, leastDimming = 0.03f;
    const Raster<float> dimming =
        mapped([](float fine, float broad) { return 1 - fine / std::max(broad, 1e-6f); },
               blurred(hologram, 0.8), blurred(hologram, 3));
    const Mask near = coverOf(circleAround(place, aimReach), hologram.region);
    const float deepest = quantileIn(dimming, near, 1);
    const float clutter =
        quantileIn(mapped([](float value) { return std::abs(value); }, dimming), inverted(near), 0.5);
    if (deepest < std::max(leastStandingOut * clutter, leastDimming))
        return std::nullopt;
    const Mask peak =
        mapped([&](float value, std::uint8_t isNear) { return isNear && value == deepest; }, dimming, near);
    for (const Mask& blob : blobsOf(mapped([&](float value) { return value > 0.3f * deepest; }, dimming)))
        if (const Outline outline = outlineOf(blob);
            meet(blob, peak) && calipersOf(outline).length < 2 * largestRadius)
            return OutlinedObject{.outline = outline, .strength = deepest / (clutter + 1e-9)};
    return std::nullopt;
}

} // namespace hololoupe
