// Turns the tallies of planes into scores, and climbs from a curve's peaks to the best depth.
#pragma once

#include "core/analysis/focus/focus_peaks.h"
#include "kernels/api/launch.h"

#include <cmath>

namespace hololoupe {

/// Larger is sharper.
using PlaneScore = double (*)(math::Tally);

inline std::vector<double> scoresOf(const std::vector<math::Tally>& tallies, PlaneScore score) {
    std::vector<double> scores(tallies.size());
    std::ranges::transform(tallies, scores.begin(), score);
    return scores;
}

/// Refines the peaks of a curve, and keeps the highest. With no peaks it takes the curve's highest plane.
template <auto kernel>
FocusCandidate climbPeaks(auto& window, const DepthSearch& search, std::span<const double> curve,
                          std::vector<RatedPeak> peaks, PlaneScore score, const Progress& progress) {
    if (peaks.empty()) {
        // The last of equal planes is taken, since the first may be its twin.
        const auto highest = std::max_element(curve.rbegin(), curve.rend());
        const auto plane = static_cast<std::size_t>(curve.rend() - highest - 1);
        peaks.push_back({plane, search.depths()[plane], *highest});
    }
    std::vector<std::size_t> planes(peaks.size());
    std::ranges::transform(peaks, planes.begin(), &RatedPeak::plane);
    const auto scorer = [&](std::span<const double> depths, const Progress& part) {
        return scoresOf(window.template sweep<kernel>(depths, part), score);
    };
    const FocusScore best = search.refine(planes, scorer, progress);
    const RatedPeak climbed =
        std::ranges::min(peaks, {}, [&](const RatedPeak& peak) { return std::abs(peak.z - best.z); });
    return search.candidateAt(best, curve, climbed.significance);
}

inline double talliedVariance(math::Tally tally) {
    return std::max(math::secondMean(tally) - std::pow(math::firstMean(tally), 2), 0.0);
}

/// Calls `use.operator()<kernel>(score)` with the kernel and the score of a metric other than Auto.
FocusCandidate withNamedMetric(FocusMetric metric, auto use) {
    switch (metric) {
    case FocusMetric::Tamura:
        return use.template operator()<math::tallyGradient>([](math::Tally gradient) {
            return std::sqrt(std::sqrt(talliedVariance(gradient)) / (math::firstMean(gradient) + 1e-20));
        });
    case FocusMetric::Variance:
        return use.template operator()<math::tallyContrast>(talliedVariance);
    case FocusMetric::Peak:
        return use.template operator()<math::tallyContrast>(
            [](math::Tally contrast) { return std::sqrt(double{contrast.peak}); });
    default:
        return use.template operator()<math::tallyGradient>(
            [](math::Tally gradient) { return double{math::secondMean(gradient)}; });
    }
}

} // namespace hololoupe
