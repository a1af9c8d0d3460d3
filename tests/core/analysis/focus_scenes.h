// Seeded scenes of the kinds that are hard to focus, as an 8-bit camera records them in uneven light.
#pragma once

#include "core/recipe/scale.h"
#include "tests/core/analysis/specimens.h"
#include "tests/support/reference_fourier.h"

namespace hololoupe::test {

inline constexpr Size focusFrame{256, 256}, focusStage{512, 512};

/// The middle of the wave that arrives from a thin object, whose pixels count from the middle too.
inline Field waveFromObject(const std::function<Value(int, int)>& transmission, const Optics& optics,
                            double z) {
    const Field object = Field::of(focusStage, [&](int x, int y) { return transmission(x - 256, y - 256); });
    return reference::propagate(object, optics, -z).cropped({128, 128, 256, 256});
}

inline Recording filmedInEightBits(const Field& wave) {
    const Field grain = noise(wave.size, 11, -2, 2);
    return {Field::of(wave.size, [&](int x, int y) {
                const double light = 90 * std::exp(-std::norm(Value(x - 100, y - 150)) / 70'000);
                return std::clamp(std::round(light * std::norm(wave(x, y)) + grain(x, y).real()), 0.0, 255.0);
            }).realImage()};
}

inline Recording noisyField(const Field& wave) {
    const Field grain = noise(wave.size, 12, -0.03, 0.03);
    return {Field::of(wave.size, [&](int x, int y) { return wave(x, y) + grain(x, y); }).complexImage()};
}

inline std::function<Value(int, int)> darkDisk(double radius) {
    return [=](int x, int y) { return std::hypot(x - 7, y + 4) < radius ? 0.2 : 1; };
}

/// Random squares over the whole stage, like print.
inline std::function<Value(int, int)> printedSquares(int side, unsigned seed, Value ink) {
    return [=, dice = noise(focusStage, seed, 0, 1)](int x, int y) {
        return dice((x + 256) / side, (y + 256) / side).real() < 0.4 ? ink : 1;
    };
}

/// Grains of several sizes over the whole stage, which absorb and delay the light like a stained tissue.
inline std::function<Value(int, int)> stainedTissue(unsigned seed) {
    return [dice = noise(focusStage, seed, 0, 1)](int x, int y) {
        const double density =
            dice((x + 256) / 3, (y + 256) / 3).real() + dice((x + y + 512) / 11, (x - y + 512) / 11).imag();
        return std::exp(density * Value(-0.4, 0.5));
    };
}

inline std::function<Value(int, int)> clearStar(int spokes, double delay) {
    return [=](int x, int y) {
        return std::polar(1.0, std::hypot(x, y) < 80 && std::sin(spokes * std::atan2(y, x)) > 0 ? delay : 0);
    };
}

/// The wave of a rough, chequered object at `growth` times the critical depth, with some direct light. The
/// object is `growth` times 0.4 sensors wide.
inline Field roughObjectWave(double growth, unsigned seed) {
    const Field grain = noise(focusFrame, seed, -1, 1);
    const Field far = reference::transform(Field::of(focusFrame, [&](int x, int y) {
        return std::abs(x - 128) < 50 && std::abs(y - 128) < 40 && (x / 20 + y / 20) % 2 == 0
                   ? grain(x, y) * std::polar(1.0, pi * (x + y))
                   : 0.0;
    }));
    return Field::of(focusFrame, [&](int x, int y) {
        const double phase = pi * std::norm(Value(x - 128, y - 128)) / (growth * 256) + pi * (x + y);
        return far(x, y) / 50.0 * std::polar(1.0, phase) + 0.3;
    });
}

} // namespace hololoupe::test
