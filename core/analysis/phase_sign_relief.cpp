#include "core/analysis/phase_sign_relief.h"

#include "core/engine/phase/quality_unwrap.h"
#include "core/engine/phase/quantile.h"

#include <cmath>
#include <numbers>

namespace hololoupe {
namespace {

/// An unwrapped phase, which is NaN where there is too little light to tell it.
struct PhaseMap {
    Size size;
    std::vector<double> values;
};

/// The wave without its rim, where the demodulation errs, and averaged down to about 700 pixels square.
std::pair<std::vector<math::Complex>, Size> shrunkWaveOf(const Image& image) {
    constexpr double mostPixels = 6e5;
    const Size size = image.size();
    const Region inner = Region::whole(size).grown(-std::min(8, std::min(size.width, size.height) / 8));
    const int block = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(size.area()) / mostPixels)));
    const Size blocks{inner.width / block, inner.height / block};
    const std::span<const std::complex<float>> values = image.as<std::complex<float>>();
    std::vector<math::Complex> wave(blocks.area());
    for (int y = 0; y < blocks.height * block; ++y) {
        for (int x = 0; x < blocks.width * block; ++x) {
            const std::complex<float> value = values[(inner.y + y) * size.width + inner.x + x];
            math::Complex& sum = wave[y / block * blocks.width + x / block];
            sum = math::plus(sum, {value.real(), value.imag()});
        }
    }
    return {std::move(wave), blocks};
}

PhaseMap litPhaseOf(const std::vector<math::Complex>& wave, Size size) {
    std::vector<float> wrapped(wave.size());
    double power = 0, squaredPower = 0;
    for (std::size_t pixel = 0; pixel < wave.size(); ++pixel) {
        wrapped[pixel] = math::angleOf(wave[pixel].re, wave[pixel].im);
        power += math::power(wave[pixel]);
        squaredPower += std::pow(math::power(wave[pixel]), 2);
    }
    const double leastPower = 0.05 * squaredPower / power;
    const std::vector<float> turns = turnsThroughNoise(wave, wrapped, size);
    PhaseMap map{size, std::vector<double>(wave.size(), NAN)};
    for (std::size_t pixel = 0; pixel < wave.size(); ++pixel)
        if (math::power(wave[pixel]) > leastPower)
            map.values[pixel] = wrapped[pixel] + 2 * std::numbers::pi * turns[pixel];
    return map;
}

std::vector<double> litValuesIn(const PhaseMap& map, Region region, int step) {
    std::vector<double> values;
    for (int y = region.y + region.height % step / 2; y < region.y + region.height; y += step)
        for (int x = region.x + region.width % step / 2; x < region.x + region.width; x += step)
            if (const double value = map.values[y * map.size.width + x]; !std::isnan(value))
                values.push_back(value);
    return values;
}

/// Takes out the median over a third of the frame around each pixel. That follows slopes, steps and the waves
/// of imperfect optics, and leaves the objects. The window narrows at an edge, so that it stays centred.
PhaseMap withoutSlowChanges(PhaseMap map) {
    constexpr int intervals = 32, samplesAcross = 24;
    const auto [width, height] = map.size;
    const int reach = std::max(std::min(width, height) / 6, 1);
    std::vector<double> medians;
    for (int row = 0; row <= intervals; ++row) {
        for (int column = 0; column <= intervals; ++column) {
            const int x = column * (width - 1) / intervals, y = row * (height - 1) / intervals;
            const int reachX = std::min({reach, x, width - 1 - x}),
                      reachY = std::min({reach, y, height - 1 - y});
            const std::vector<double> values =
                litValuesIn(map, {x - reachX, y - reachY, 2 * reachX + 1, 2 * reachY + 1},
                            std::max(2 * std::min(reachX, reachY) / samplesAcross, 1));
            medians.push_back(values.empty() ? NAN : quantileOf(values, 0.5));
        }
    }
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double u = 1.0 * x * intervals / (width - 1), v = 1.0 * y * intervals / (height - 1);
            const int column = std::min(static_cast<int>(u), intervals - 1),
                      row = std::min(static_cast<int>(v), intervals - 1);
            const auto alongRow = [&](int line) {
                const double* pair = &medians[line * (intervals + 1) + column];
                return pair[0] + (u - column) * (pair[1] - pair[0]);
            };
            map.values[y * width + x] -= alongRow(row) + (v - row) * (alongRow(row + 1) - alongRow(row));
        }
    }
    return map;
}

/// From -1 to 1: how much further the values reach above 0 than below it, beyond their usual scatter.
double lopsidednessOf(const PhaseMap& map) {
    constexpr double leastScatter = 0.01;
    const std::vector<double> values = litValuesIn(map, Region::whole(map.size), 1);
    std::vector<double> sizes(values.size());
    std::ranges::transform(values, sizes.begin(), [](double value) { return std::abs(value); });
    // The lower quartile still measures the background where objects cover most of the frame.
    const double scatter = std::max(quantileOf(std::move(sizes), 0.25) / 0.32, leastScatter);
    double balance = 0, total = 0.002 * scatter * static_cast<double>(values.size());
    for (const double value : values) {
        const double excess = std::max(std::abs(value) - 2.5 * scatter, 0.0);
        balance += std::copysign(excess, value);
        total += excess;
    }
    return balance / (total + 1e-30);
}

/// A binomial blur of 1.4 pixels. Values beside a dark pixel become NaN too, and the rim is left out later.
PhaseMap blurredPhase(PhaseMap map) {
    for (const int stride : {1, map.size.width}) {
        for (int pass = 0; pass < 4; ++pass) {
            const std::vector<double> before = map.values;
            for (int index = stride; index + stride < std::ssize(before); ++index)
                map.values[index] = (before[index - stride] + 2 * before[index] + before[index + stride]) / 4;
        }
    }
    return map;
}

/// From -1 to 1: the share of the slopes whose contours bend around the higher side, less that of the others.
/// Objects are convex, and the gaps between them are not, however much of the frame they cover.
double convexityOf(const PhaseMap& map) {
    constexpr int rim = 5;
    std::vector<double> steepness, bends;
    for (int y = rim; y < map.size.height - rim; ++y) {
        for (int x = rim; x < map.size.width - rim; ++x) {
            const auto at = [&](int dx, int dy) { return map.values[(y + dy) * map.size.width + x + dx]; };
            const double across = at(1, 0) - at(-1, 0), down = at(0, 1) - at(0, -1);
            const double bend = (2 * at(0, 0) - at(1, 0) - at(-1, 0)) * down * down +
                                (2 * at(0, 0) - at(0, 1) - at(0, -1)) * across * across +
                                (at(1, 1) + at(-1, -1) - at(1, -1) - at(-1, 1)) * across * down / 2;
            if (!std::isnan(bend)) {
                steepness.push_back(across * across + down * down);
                bends.push_back(bend);
            }
        }
    }
    // The limit keeps the few cliffs that unwrapping leaves from outvoting the rest.
    const double steepest = quantileOf(steepness, 0.98);
    double balance = 0, total = 1e-30;
    for (std::size_t index = 0; index < bends.size(); ++index) {
        balance += std::min(steepness[index], steepest) * ((bends[index] > 0) - (bends[index] < 0));
        total += std::min(steepness[index], steepest);
    }
    return balance / total;
}

/// The share of the light that adds up in phase within small blocks. In speckle it is near 0, and the phase
/// has no one unwrapped value.
double coherenceOf(const std::vector<math::Complex>& wave, Size size) {
    const int block = std::max(std::min(size.width, size.height) / 16, 4);
    double coherent = 0, all = 1e-30;
    for (int top = 0; top + block <= size.height; top += block) {
        for (int left = 0; left + block <= size.width; left += block) {
            math::Complex sum{};
            for (int y = top; y < top + block; ++y) {
                for (int x = left; x < left + block; ++x) {
                    sum = math::plus(sum, wave[y * size.width + x]);
                    all += math::power(wave[y * size.width + x]);
                }
            }
            coherent += math::power(sum) / static_cast<double>(block * block);
        }
    }
    return coherent / all;
}

/// Coarse speckle is partly coherent within a block, but its intensity scatters by as much as its mean.
bool isSpeckle(const std::vector<math::Complex>& wave, Size size) {
    double sum = 0, squares = 0;
    for (const math::Complex value : wave) {
        sum += math::power(value);
        squares += std::pow(math::power(value), 2);
    }
    const bool isGrainy = squares * static_cast<double>(wave.size()) > 1.7 * sum * sum;
    return coherenceOf(wave, size) < (isGrainy ? 0.5 : 0.15);
}

} // namespace

/// Round outlines count most. Straight ones tell nothing, but objects usually cover the smaller part of their
/// surroundings, so the longer tail of the phase is theirs. The tail about the flattened background counts
/// half, for an object that is too large to stand out of its surroundings.
double reliefOf(const Image& wave) {
    constexpr int leastSide = 16;
    constexpr double chanceConvexity = 0.05, convexityWeight = 6;
    constexpr double smallestObject = 2e-4, leastHeight = 0.1; // A share of the frame, and radians.
    const auto [shrunk, size] = shrunkWaveOf(wave);
    if (std::min(size.width, size.height) < leastSide || isSpeckle(shrunk, size))
        return 0;
    const PhaseMap phase = litPhaseOf(shrunk, size);
    const std::vector<double> values = litValuesIn(phase, Region::whole(size), 1);
    if (quantileOf(values, 1 - smallestObject) - quantileOf(values, smallestObject) < leastHeight)
        return 0;
    const double convexity = convexityOf(blurredPhase(phase));
    return convexityWeight * (convexity - std::clamp(convexity, -chanceConvexity, chanceConvexity)) +
           lopsidednessOf(withoutSlowChanges(phase)) + 0.5 * lopsidednessOf(phase);
}

} // namespace hololoupe
