#include "core/engine/objects/silhouette.h"
#include "core/engine/phase/quantile.h"

#include <algorithm>
#include <functional>

namespace hololoupe {
namespace {

/// The object ends where its wave falls to this many times the clutter, but within these shares of its
/// contrast. The thin ends of a large object are fainter than the rings around a speck.
constexpr float clutterFactor = 4;
constexpr float lowestShareOfLarge = 0.38f, lowestShare = 0.42f, lowestShareWithTwin = 0.5f,
                highestShare = 0.55f;
/// In pixels: how far an outline may grow at once. A faint one in heavy clutter would grow into the clutter.
constexpr float usualGrowth = 8, cautiousGrowth = 1.5f;
/// Along its rim, it ends at this share of the modulus just inside, which is the middle of a blurred step.
constexpr float rimShare = 0.56f;

Mask blobsMeeting(const Mask& mask, const Mask& anchor) {
    Mask joined(mask.region);
    for (const Mask& blob : blobsOf(mask))
        if (meet(blob, anchor))
            forEachPixel(blob.region.grown(-1), [&](int x, int y) { joined.at(x, y) |= blob.at(x, y); });
    return joined;
}

/// The part of a wave that has the phase of the strong pixels under the anchor, or 0 where that is negative.
Raster<float> partAlongAnchor(const WavePatch& wave, const Mask& anchor) {
    std::complex<float> sum;
    for (std::size_t index = 0; index < wave.values.size(); ++index)
        sum += anchor.values[index] ? wave.values[index] * std::norm(wave.values[index]) : 0;
    sum /= std::abs(sum) + 1e-30f;
    return mapped(
        [&](std::complex<float> value) {
            return std::max(value.real() * sum.real() + value.imag() * sum.imag(), 0.0f);
        },
        wave);
}

/// A mean in which the strong pixels have nearly all the say, so that it does not fall as an outline grows.
float contrastIn(const Raster<float>& strength, const Mask& anchor) {
    double fourths = 1e-30, cubes = 1e-24;
    for (std::size_t index = 0; index < anchor.values.size(); ++index) {
        const double value = anchor.values[index] ? strength.values[index] : 0;
        cubes += value * value * value;
        fourths += value * value * value * value;
    }
    return static_cast<float>(fourths / cubes);
}

float coherenceOf(const WavePatch& wave, const Mask& blob) {
    std::complex<float> sum;
    float moduli = 1e-30f;
    for (std::size_t index = 0; index < wave.values.size(); ++index) {
        if (blob.values[index]) {
            sum += wave.values[index];
            moduli += std::sqrt(std::norm(wave.values[index]));
        }
    }
    return std::abs(sum) / moduli;
}

float rimStepOf(const WavePatch& wave, const Mask& blob) {
    std::vector<double> steps;
    forEachPixel(blob.region.grown(-1), [&](int x, int y) {
        if (blob.at(x, y) &&
            !(blob.at(x - 1, y) && blob.at(x + 1, y) && blob.at(x, y - 1) && blob.at(x, y + 1)))
            steps.push_back(std::sqrt(std::norm(wave.at(x + 1, y) - wave.at(x - 1, y)) +
                                      std::norm(wave.at(x, y + 1) - wave.at(x, y - 1))));
    });
    return static_cast<float>(quantileOf(std::move(steps), 0.5));
}

/// A mean around each pixel in which the strong pixels have nearly all the say.
Raster<float> plateauOf(const Raster<float>& strength, double sigma) {
    const Raster<float> squares = mapped(std::multiplies(), strength, strength);
    return mapped([](float cubes, float weights) { return cubes / (weights + 1e-20f); },
                  blurred(mapped(std::multiplies(), squares, strength), sigma), blurred(squares, sigma));
}

} // namespace

Silhouette silhouetteIn(const WavePatch& wave, const Mask& anchor, Twin twin) {
    constexpr double blur = 0.7;
    const Raster<float> moduli = moduliOf(wave);
    const Raster<float> strength =
        blurred(twin == Twin::Present ? partAlongAnchor(wave, anchor) : moduli, blur);
    const Raster<float> away = distancesTo(anchor);
    Silhouette found{.contrast = contrastIn(strength, anchor),
                     .clutter =
                         quantileIn(moduli, mapped([](float distance) { return distance > 3; }, away), 0.5)};
    const bool isLarge = isStrong(found) && countOf(anchor) >= speckArea, isFitted = twin == Twin::Removed;
    const float lowest = !isFitted ? lowestShareWithTwin : isLarge ? lowestShareOfLarge : lowestShare;
    const float floor =
        std::clamp(clutterFactor * found.clutter, lowest * found.contrast, highestShare * found.contrast);
    const bool isCluttered = !isStrong(found) && floor >= highestShare * found.contrast;
    const float farthest = !isFitted ? HUGE_VALF : isCluttered ? cautiousGrowth : usualGrowth;
    const Mask rough =
        blobsMeeting(mapped([&](float value, float distance) { return value > floor && distance < farthest; },
                            strength, away),
                     anchor);
    found.excess =
        mapped([&](float value, float plateau) { return value - std::max(floor, rimShare * plateau); },
               strength, plateauOf(strength, 3.5 * blur));
    const auto rim = static_cast<float>(3.5 * blur);
    found.blob = blobsMeeting(
        mapped([&](float depth, float excess) { return depth > rim || (depth > 0 && excess > 0); },
               depthsIn(rough), found.excess),
        anchor);
    found.coherence = coherenceOf(wave, found.blob);
    found.rimStep = rimStepOf(wave, found.blob);
    return found;
}

std::vector<Outline> outlinesOf(const Mask& blob, const Raster<float>& excess, int level) {
    // Nothing is cut off that is thinner than 14 of the frame's pixels, or 5 of the level's.
    const float leastRadius = std::max(2.5f, 7 / static_cast<float>(1 << level));
    std::vector<Outline> outlines;
    for (const Mask& piece : blobsOf(blob)) {
        // A gap that is wider than the ring around it may lie between several objects.
        const Mask solid = withoutHoles(piece, std::ranges::max(depthsIn(piece).values));
        const Raster<float> depths = depthsIn(solid);
        std::vector<Mask> parts = splitAtNecks(solid, depths, leastRadius);
        // The knots of a fibre and the arms of a star are not objects that touch. Half of a fibre's pixels
        // lie deeper than half of its radius.
        if (const float radius = 2 * quantileIn(depths, solid, 0.5);
            static_cast<float>(countOf(solid)) / static_cast<float>(parts.size()) > 22 * radius * radius)
            parts = {solid};
        for (const Mask& part : parts)
            outlines.push_back(
                outlineOf(closed(part, std::min(0.25 * quantileIn(depths, part, 1), 4.0)), excess));
    }
    return outlines;
}

} // namespace hololoupe
