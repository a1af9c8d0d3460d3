#include "core/engine/objects/lighting.h"

#include "core/base/blobs.h"
#include "core/engine/least_squares.h"

#include <array>
#include <functional>
#include <numeric>

namespace hololoupe {
namespace {

/// In the logarithm of the power. A cell that is this far off the lighting has no say.
constexpr float largestDeparture = 0.45f;

/// Tukey's biweight.
float sayOf(float departure) {
    const float fall = std::max(1 - departure * departure / (largestDeparture * largestDeparture), 0.0f);
    return fall * fall;
}

/// Returns `before` where the cells leave the paraboloid open.
Raster<float> paraboloidThrough(const Raster<float>& values, Raster<float> before) {
    const Region region = values.region;
    const auto termsAt = [&](int x, int y) {
        const double u = (x + 0.5) / region.width - 0.5, v = (y + 0.5) / region.height - 0.5;
        return std::array{1.0, u, v, u * u, u * v, v * v};
    };
    LeastSquares fit(6);
    forEachPixel(region, [&](int x, int y) {
        fit.add(termsAt(x, y), values.at(x, y), sayOf(values.at(x, y) - before.at(x, y)) + 1e-3);
    });
    if (const auto factors = fit.solve()) {
        forEachPixel(region, [&](int x, int y) {
            const auto terms = termsAt(x, y);
            before.at(x, y) =
                static_cast<float>(std::inner_product(terms.begin(), terms.end(), factors->begin(), 0.0));
        });
    }
    return before;
}

} // namespace

Raster<float> lightingBehind(const Raster<float>& powers, double sigma) {
    const Raster<float> logs = mapped([](float power) { return std::log(std::max(power, 1e-20f)); }, powers);
    // Objects darken the frame more often than they brighten it, so the fit starts above the median.
    Raster<float> broad(logs.region);
    std::ranges::fill(broad.values, quantileIn(logs, inverted(Mask(logs.region)), 0.6));
    for (int round = 0; round < 5; ++round)
        broad = paraboloidThrough(logs, std::move(broad));

    const Raster<float> rest = mapped(std::minus(), logs, broad);
    Raster<float> local(logs.region);
    for (int round = 0; round < 3; ++round) {
        constexpr float sayOfParaboloid = 0.05f;
        const Raster<float> says =
            mapped([](float value, float fitted) { return sayOf(value - fitted); }, rest, local);
        local = mapped([](float sum, float say) { return sum / (say + sayOfParaboloid); },
                       blurred(mapped(std::multiplies(), rest, says), sigma), blurred(says, sigma));
    }
    return mapped([](float first, float second) { return std::exp(first + second); }, broad, local);
}

} // namespace hololoupe
