// Which peaks of a curve of scores are more than chance.
#pragma once

#include "core/analysis/focus/depth_search.h"

namespace hololoupe {

struct RatedPeak {
    std::size_t plane = 0;
    double z = 0;
    double height = 0;
    double significance = 0;
};

/// The relative size of the ripples that chance puts on a curve at a depth.
using Ripple = std::function<double(double z)>;

/// Rates every maximum of a curve that is no twin, the ends included, by how far it rises above the valleys
/// beside it. These are sought within 40% of its depth, and within `leastReach` planes at least.
std::vector<RatedPeak> ratePeaks(const DepthSearch& search, std::span<const double> curve,
                                 const Ripple& ripple, int leastReach = 1);

/// Lowers the significance of peaks that are well below `highest`: a plane that is blurred has fringes, whose
/// sharpness also rises and falls.
void discountLowPeaks(std::vector<RatedPeak>& peaks, double highest);

/// Keeps the few peaks that may be the focus, best first. The best is the highest of the significant ones.
void keepBestPeaks(std::vector<RatedPeak>& peaks);

/// Keeps the few highest peaks, highest first.
void keepHighestPeaks(std::vector<RatedPeak>& peaks);

} // namespace hololoupe
