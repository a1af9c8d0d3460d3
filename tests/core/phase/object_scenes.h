// Groups of cells and rough objects, for the suites about the phase.
#pragma once

#include "tests/support/phase_scenes.h"
#include "tests/support/reference_fourier.h"

namespace hololoupe::test {

/// The phase of one round cell with a sharp outline.
inline Field domePhase(Point centre, double radius, double peak) {
    return Field::of(phaseSize, [&](int x, int y) {
        return peak * std::max(1 - std::pow(std::hypot(x - centre.x, y - centre.y) / radius, 2), 0.0);
    });
}

/// Such cells at random places, each hiding the lower parts of its neighbours.
inline Field crowdPhase(int count, double radius, double peak, unsigned seed) {
    Field phase(phaseSize);
    for (const Value place : noise({count, 1}, seed, 0, 1).values) {
        const Field dome =
            domePhase({place.real() * phaseSize.width, place.imag() * phaseSize.height}, radius, peak);
        phase = Field::of(phaseSize,
                          [&](int x, int y) { return std::max(phase(x, y).real(), dome(x, y).real()); });
    }
    return phase;
}

/// The wave of a distant rough object, with a mean power of 1. Its spectrum is the object's picture, which
/// is `brightnessAt(u, v)` in cycles a pixel.
inline Field speckleOf(auto brightnessAt, unsigned seed) {
    const Field grain = noise(phaseSize, seed, -1, 1);
    const Field wave = reference::inverseTransform(Field::of(phaseSize, [&](int x, int y) {
        return grain(x, y) * static_cast<double>(brightnessAt(reference::frequency(x, phaseSize.width),
                                                              reference::frequency(y, phaseSize.height)));
    }));
    const double rms = rmsDifference(wave, Field(phaseSize));
    return wave.map([&](Value value) { return value / rms; });
}

inline Field scaledBy(const Field& field, double factor) {
    return field.map([&](Value value) { return factor * value; });
}

inline Field sumOf(const Field& a, const Field& b) {
    return Field::of(a.size, [&](int x, int y) { return a(x, y) + b(x, y); });
}

} // namespace hololoupe::test
