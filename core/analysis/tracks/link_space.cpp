#include "core/analysis/tracks/link_space.h"

#include <cmath>

namespace hololoupe::linking {
namespace {

constexpr std::size_t spacingSamples = 64;

std::vector<Vector> inUnitsOf(Range unit, std::vector<Vector> places) {
    for (Vector& place : places)
        place = {place[0] / unit.sideways, place[1] / unit.sideways, place[2] / unit.depth};
    return places;
}

} // namespace

Cloud::Cloud(const TableFrame& frame, Range unit)
    : time_(frame.time), places_(inUnitsOf(unit, frame.places)), tree_(places_) {}

Cloud::Match Cloud::matchAt(const Vector& place) const {
    const auto near = tree_.nearest(place, INFINITY, 2);
    if (near.size() < 2 || near[1].squaredDistance == 0)
        return {near.empty() ? 0 : near[0].index, 1};
    return {near[0].index, std::sqrt(near[0].squaredDistance / near[1].squaredDistance)};
}

std::vector<double> Cloud::spacings() const {
    std::vector<double> spacings;
    // The nearest point is the point itself. The third has a say, since an object may be detected twice.
    for (const int index : spreadIndices(places_.size(), spacingSamples))
        if (const auto near = tree_.nearest(places_[index], INFINITY, 3); near.size() > 1)
            spacings.push_back(std::sqrt(std::max(near[1].squaredDistance, near.back().squaredDistance / 4)));
    return spacings;
}

/// The estimate from the two nearest neighbours, after Facco and others (2017).
double Cloud::dimension() const {
    // Eight imagined samples of a plane steady the estimate for a small cloud.
    double samples = 8, logRatios = 4;
    for (const int index : spreadIndices(places_.size(), spacingSamples))
        if (const auto near = tree_.nearest(places_[index], INFINITY, 3);
            near.size() == 3 && near[1].squaredDistance > 0) {
            samples += 1;
            logRatios += std::log(near[2].squaredDistance / near[1].squaredDistance) / 2;
        }
    return std::clamp(samples / logRatios, 1.0, 3.0);
}

} // namespace hololoupe::linking
