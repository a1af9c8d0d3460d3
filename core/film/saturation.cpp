#include "core/film/saturation.h"

#include <array>
#include <fmt/core.h>

namespace hololoupe {
namespace {

/// The top of a camera's range, and the step between its counts.
struct FullScale {
    int level;
    int step = 1;
};

/// 8 to 16 bits, then 10, 12 and 14 that are left-aligned in 16.
constexpr std::array<FullScale, 8> fullScales = {
    {{255}, {1023}, {4095}, {16383}, {65535}, {65472, 64}, {65520, 16}, {65532, 4}}};

template <class Sample>
std::optional<Saturation> saturationOf(const Pixels<Sample>& samples) {
    constexpr double fractionThatMatters = 1e-3;
    Sample largest = 0;
    for (const Sample sample : samples)
        largest = std::max(largest, sample); // In this order, it passes over NaN.
    const auto* scale = std::ranges::find(fullScales, largest, &FullScale::level);
    if (scale == fullScales.end())
        return std::nullopt;

    const auto nextBelow = static_cast<Sample>(scale->level - scale->step);
    unsigned clipped = 0, justBelow = 0;
    for (const Sample sample : samples) {
        clipped += sample == largest;
        justBelow += sample == nextBelow;
    }
    // Clipping piles pixels up at the top, which an image that merely fills its range does not.
    const double fraction = clipped / static_cast<double>(samples.size());
    if (fraction < fractionThatMatters || clipped <= 2 * justBelow || clipped == samples.size())
        return std::nullopt;
    return Saturation{static_cast<double>(largest), fraction};
}

std::optional<Saturation> saturationOf(const Pixels<std::complex<float>>&) {
    return std::nullopt;
}

} // namespace

Warning Saturation::warning() const {
    return {saturatedCode, fmt::format("{:.1f}% of the pixels are saturated at {:g}, and clipped fringes "
                                       "make false detail. Shorten the exposure.",
                                       100 * fraction, level)};
}

std::optional<Saturation> findSaturation(const Image& frame) {
    return std::visit([](const auto& samples) { return saturationOf(samples); }, frame.samples());
}

} // namespace hololoupe
