// Small recordings for the searches. They share one size, since a new FFT size is slow on some back ends.
#pragma once

#include "core/analysis/focus/focus.h"
#include "tests/support/scenes.h"

namespace hololoupe::test {

inline constexpr Size specimenSize{192, 192};
inline constexpr Point specimenCentre{96, 96};

/// What a camera with some noise records of a wave.
inline Recording recorded(const Field& wave, unsigned seed = 3) {
    const Field grain = noise(wave.size, seed, -0.015, 0.015);
    return {Field::of(wave.size, [&](int x, int y) {
                return std::norm(wave(x, y)) + grain(x, y).real();
            }).realImage()};
}

/// Cut from a larger wave, so that its rings leave the frame rather than wrap around.
inline Field waveOf(std::vector<ThinDisk> disks, const Optics& optics = lensless) {
    return waveBehind(std::move(disks), {512, 512}, optics).cropped(Region::whole(specimenSize));
}

/// A clear sphere delays the light by its chord, and so is a small lens.
inline Field beadWave(double z) {
    constexpr double radius = 7, delay = 2;
    const Field behind = Field::of({512, 512}, [](int x, int y) {
        const double distance = std::hypot(x - specimenCentre.x, y - specimenCentre.y) / radius;
        return std::polar(1.0, delay * std::sqrt(std::max(1 - distance * distance, 0.0)));
    });
    return reference::propagate(behind, lensless, -z).cropped(Region::whole(specimenSize));
}

inline double depthError(const Focus& focus, double z) {
    return std::abs(focus.z / z - 1);
}

inline double centreError(const FoundObject& object, Point centre) {
    return std::hypot(object.centre.x - centre.x, object.centre.y - centre.y);
}

} // namespace hololoupe::test
