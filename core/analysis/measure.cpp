#include "core/analysis/measure.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace hololoupe {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

double interpolateAt(std::span<const float> values, Region region, Point point, bool wraps) {
    const double x = std::clamp<double>(point.x - region.x, 0, region.width - 1),
                 y = std::clamp<double>(point.y - region.y, 0, region.height - 1);
    const auto blend = [wraps](double from, double to, double share) {
        if (share == 0)
            return from;
        return wraps ? std::remainder(from + share * std::remainder(to - from, fullTurn), fullTurn)
                     : from + share * (to - from);
    };
    const auto alongRow = [&](double row) {
        const auto line = values.subspan(static_cast<std::size_t>(row) * region.width);
        return blend(line[static_cast<std::size_t>(x)], line[static_cast<std::size_t>(std::ceil(x))],
                     x - std::floor(x));
    };
    return blend(alongRow(std::floor(y)), alongRow(std::ceil(y)), y - std::floor(y));
}

double medianAmong(std::vector<float>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.size() % 2 == 1 ? *middle
                                  : std::midpoint<double>(*std::max_element(values.begin(), middle), *middle);
}

/// With the deviation around the given mean.
Statistics statisticsAround(double mean, std::vector<float> values) {
    if (values.empty())
        return {0, NAN, NAN, NAN, NAN, NAN};

    const auto count = static_cast<double>(values.size());
    double squares = 0;
    for (const float value : values)
        squares += (value - mean) * (value - mean);
    const auto [minimum, maximum] = std::ranges::minmax(values);
    return {.pixels = values.size(),
            .mean = mean,
            .deviation = std::sqrt(squares / std::max(count - 1, 1.0)),
            .minimum = minimum,
            .median = medianAmong(values),
            .maximum = maximum};
}

Statistics circularStatisticsOf(std::vector<float> phases) {
    std::complex<double> sum;
    for (const float phase : phases)
        sum += std::polar<double>(1, phase);
    // Noise leaves a phase of π on either side of the cut. Within three standard errors, it is called
    // positive.
    const auto count = static_cast<double>(phases.size());
    const double standardError = std::sqrt(std::max(count - std::abs(sum), 0.0)) / (std::abs(sum) + 1e-30);
    double mean = std::arg(sum);
    if (mean < -fullTurn / 2 + std::min(3 * std::numbers::sqrt2 * standardError, 0.1))
        mean += fullTurn;
    for (float& phase : phases)
        phase = static_cast<float>(mean + std::remainder(phase - mean, fullTurn));
    return statisticsAround(mean, std::move(phases));
}

} // namespace

std::vector<float> profileAlong(const Picture& picture, View view, Point from, Point to) {
    const double steps = std::ceil(std::hypot(to.x - from.x, to.y - from.y));
    if (!(steps <= 16.0 * maxImageSide))
        throw Error("a line of {:g} pixels is too long to measure", steps);
    const std::span<const float> values = picture.hostValues();
    std::vector<float> profile(static_cast<std::size_t>(steps) + 1);
    for (std::size_t step = 0; step < profile.size(); ++step) {
        const double share = static_cast<double>(step) / std::max(steps, 1.0);
        const Point point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
        profile[step] =
            static_cast<float>(interpolateAt(values, picture.region(), point, view == View::Phase));
    }
    return profile;
}

std::vector<float> valuesIn(const Picture& picture, const Mask& pixels) {
    const Region shown = picture.region();
    const std::span<const float> all = picture.hostValues();
    std::vector<float> values;
    forEachPixel(pixels.region, [&](int x, int y) {
        if (const float value = all[(y - shown.y) * shown.width + x - shown.x];
            pixels.at(x, y) && std::isfinite(value))
            values.push_back(value);
    });
    return values;
}

Statistics statisticsOf(std::vector<float> values, View view) {
    if (view == View::Phase)
        return circularStatisticsOf(std::move(values));
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) /
                        std::max(static_cast<double>(values.size()), 1.0);
    return statisticsAround(mean, std::move(values));
}

} // namespace hololoupe
