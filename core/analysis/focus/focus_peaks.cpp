#include "core/analysis/focus/focus_peaks.h"

#include <cmath>

namespace hololoupe {
namespace {

/// A periodic object repeats itself along z, so a peak with an equal rival beside it loses this share.
constexpr double rivalPenalty = 0.7;
/// A peak between two planes may be higher than one that was hit, so several get a closer look.
constexpr std::size_t keptPeaks = 3;

bool liesWithinReach(const DepthSearch& search, double z, double other) {
    const double fields = search.inFields(z);
    return std::abs(search.inFields(other) - fields) < std::max(0.4 * std::abs(fields), clutteredFields);
}

/// The logarithm of a maximum over the higher of the valleys beside it. An end has only one valley.
double riseOf(const DepthSearch& search, std::span<const double> curve, int peak, int leastReach) {
    const std::vector<double>& depths = search.depths();
    const auto count = static_cast<int>(curve.size());
    double valley = 0;
    for (const int step : {-1, 1}) {
        if (peak + step < 0 || peak + step >= count)
            continue;
        double lowest = curve[peak];
        for (int plane = peak + step; plane >= 0 && plane < count && curve[plane] <= curve[peak];
             plane += step) {
            if (std::abs(plane - peak) > leastReach && !liesWithinReach(search, depths[peak], depths[plane]))
                break;
            lowest = std::min(lowest, curve[plane]);
        }
        valley = std::max(valley, lowest);
    }
    return valley > 0 ? std::log(curve[peak] / valley) : 0;
}

} // namespace

std::vector<RatedPeak> ratePeaks(const DepthSearch& search, std::span<const double> curve,
                                 const Ripple& ripple, int leastReach) {
    std::vector<RatedPeak> peaks;
    std::vector<double> rises;
    const int last = static_cast<int>(curve.size()) - 1;
    for (int plane = 0; plane <= last; ++plane) {
        const double z = search.depths()[plane];
        if (curve[plane] >= std::max(curve[std::max(plane - 1, 0)], curve[std::min(plane + 1, last)]) &&
            !search.isTwin(z)) {
            peaks.push_back({static_cast<std::size_t>(plane), z, curve[plane]});
            rises.push_back(riseOf(search, curve, plane, leastReach));
        }
    }
    for (std::size_t index = 0; index < peaks.size(); ++index) {
        double rival = 0;
        for (std::size_t other = 0; other < peaks.size(); ++other)
            if (other != index && peaks[other].plane > 0 && peaks[other].plane < curve.size() - 1 &&
                liesWithinReach(search, peaks[index].z, peaks[other].z))
                rival = std::max(rival, rises[other]);
        peaks[index].significance =
            (rises[index] - rivalPenalty * std::min(rival, rises[index])) / ripple(peaks[index].z);
    }
    return peaks;
}

void discountLowPeaks(std::vector<RatedPeak>& peaks, double highest) {
    const double enough = 0.7 * highest;
    for (RatedPeak& peak : peaks)
        if (peak.height < enough)
            peak.significance *= std::pow(peak.height / enough, 2);
}

void keepBestPeaks(std::vector<RatedPeak>& peaks) {
    if (peaks.empty())
        return;
    // Among peaks that are all unclear, the differences in significance are themselves chance.
    const double most = std::ranges::max(peaks, {}, &RatedPeak::significance).significance;
    const double enough = std::min(most, most < clearSignificance ? 1 : sureSignificance);
    const auto meritOf = [&](const RatedPeak& peak) {
        return peak.height * (peak.significance < enough ? std::pow(peak.significance / enough, 2) : 1);
    };
    std::ranges::stable_sort(peaks, std::greater(), meritOf);
    peaks.resize(std::min(peaks.size(), keptPeaks));
    const double leastMerit = meritOf(peaks.front()) / 2;
    std::erase_if(peaks, [&](const RatedPeak& peak) { return meritOf(peak) < leastMerit; });
}

void keepHighestPeaks(std::vector<RatedPeak>& peaks) {
    std::ranges::stable_sort(peaks, std::greater(), &RatedPeak::height);
    peaks.resize(std::min(peaks.size(), keptPeaks));
}

} // namespace hololoupe
