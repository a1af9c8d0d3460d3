#include "core/base/raster.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace hololoupe {

Raster<float> moduliOf(const WavePatch& wave) {
    return mapped([](std::complex<float> value) { return std::sqrt(std::norm(value)); }, wave);
}

Raster<float> blurred(const Raster<float>& raster, double sigma) {
    if (raster.region.empty())
        return raster;
    const int reach = static_cast<int>(std::ceil(2.5 * sigma));
    std::vector<float> weights;
    for (int tap = -reach; tap <= reach; ++tap)
        weights.push_back(static_cast<float>(std::exp(-0.5 * tap * tap / (sigma * sigma))));
    const float total = std::accumulate(weights.begin(), weights.end(), 0.0f);

    const auto [left, top, width, height] = raster.region;
    const auto addScaled = [count = width](const float* source, float weight, float* target) {
        for (int x = 0; x < count; ++x)
            target[x] += weight * source[x];
    };
    Raster<float> result(raster.region);
    std::vector<float> row(width + 2 * reach);
    for (int y = 0; y < height; ++y) {
        std::ranges::fill(row, 0.0f);
        for (int tap = -reach; tap <= reach; ++tap)
            addScaled(&raster.values[raster.indexOf(left, top + std::clamp(y + tap, 0, height - 1))],
                      weights[tap + reach] / total, &row[reach]);
        std::fill_n(row.begin(), reach, row[reach]);
        std::fill_n(row.rbegin(), reach, row[reach + width - 1]);
        for (int tap = 0; tap <= 2 * reach; ++tap)
            addScaled(&row[tap], weights[tap] / total, &result.at(left, top + y));
    }
    return result;
}

Raster<float> distancesTo(const Mask& mask) {
    constexpr float far = 1e9f, diagonal = std::numbers::sqrt2_v<float>;
    Raster<float> distances = mapped([](std::uint8_t isSet) { return isSet ? 0 : far; }, mask);
    const int width = mask.region.width, height = mask.region.height;
    // Reversing the values turns the picture upside down, so that the second pass goes the other way.
    for (int pass = 0; pass < 2; ++pass) {
        for (int y = 0; y < height; ++y) {
            float* const row = distances.values.data() + std::ptrdiff_t{y} * width;
            const float* const above = y > 0 ? row - width : row;
            for (int x = 0; x < width; ++x)
                row[x] = std::min(row[x], above[x] + 1);
            for (int x = 1; x < width; ++x)
                row[x - 1] = std::min(row[x - 1], above[x] + diagonal);
            for (int x = 1; x < width; ++x)
                row[x] = std::min(std::min(row[x], above[x - 1] + diagonal), row[x - 1] + 1);
        }
        std::ranges::reverse(distances.values);
    }
    return distances;
}

float quantileIn(const Raster<float>& raster, const Mask& chosen, double share) {
    std::vector<float> values;
    forEachPixel(raster.region.intersected(chosen.region), [&](int x, int y) {
        if (chosen.at(x, y))
            values.push_back(raster.at(x, y));
    });
    if (values.empty())
        return 0;
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

} // namespace hololoupe
