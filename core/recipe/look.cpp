#include "core/recipe/look.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hololoupe {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;
constexpr Limits wholeCircle{-halfTurn, halfTurn};

Limits automaticLimits(View view, std::span<const float> samples) {
    const std::optional<Limits> bulk = bulkOf(view, samples);
    if (!bulk)
        return {};
    Limits limits = *bulk;
    if (view == View::Phase && limits.high - limits.low > 1.5f * halfTurn)
        return wholeCircle;

    // An even picture is shown mid-grey, not as its rounding errors.
    const float middle = limits.low / 2 + limits.high / 2;
    const bool isNearZero =
        view == View::Phase || view == View::Unwrapped || view == View::Imaginary || middle == 0;
    const float scale = isNearZero ? std::max(1.0f, std::abs(middle)) : std::abs(middle);
    if (limits.high - limits.low < 1e-5f * scale)
        limits = {middle - scale / 2, middle + scale / 2};
    return limits;
}

} // namespace

std::optional<Limits> bulkOf(View view, std::span<const float> samples) {
    if (view == View::Spectrum) // What the band-pass blanks says nothing about the rest.
        samples = {std::ranges::upper_bound(samples, 0.0f), samples.end()};
    if (samples.empty())
        return std::nullopt;
    const std::size_t outliers = samples.size() / 2000;
    return Limits{samples[view == View::Spectrum ? samples.size() / 20 : outliers],
                  samples[samples.size() - 1 - outliers]};
}

Look resolveLook(const LookChoice& choice, View view, std::span<const float> samples) {
    // A cyclic map is honest only when its two ends are the same phase.
    const bool wantsCircle = view == View::Phase && choice.map == ColourMap::Cyclic;
    const Limits limits = choice.limits.value_or(wantsCircle ? wholeCircle : automaticLimits(view, samples));
    const bool wraps = view == View::Phase && limits == wholeCircle;
    return {choice.map.value_or(wraps                                         ? ColourMap::Cyclic
                                : view == View::DepthMap || isUnwrapped(view) ? ColourMap::Ocean
                                                                              : ColourMap::Grey),
            limits};
}

} // namespace hololoupe
