#include "core/analysis/tracks/resting_ends.h"

#include <cmath>

namespace hololoupe::linking {

void RestingEnds::add(const TrackEnd& end) {
    ends_.emplace(Cell{std::floor(end.place[0]), std::floor(end.place[1])}, end);
}

void RestingEnds::wakeNear(const std::vector<Vector>& places, Range range, std::vector<TrackEnd>& awake) {
    if (range.sideways * static_cast<double>(places.size()) > static_cast<double>(ends_.size()))
        return wakeAll(awake);
    const int reach = static_cast<int>(std::ceil(range.sideways));
    for (const Vector& place : places) {
        for (int offset = -reach; offset <= reach; ++offset) {
            const double column = std::floor(place[0]) + offset, row = std::floor(place[1]);
            auto entry = ends_.lower_bound({column, row - reach});
            while (entry != ends_.end() && entry->first <= Cell{column, row + reach}) {
                if (range.squaredShareOf(velocityBetween(entry->second.place, place)) > 1.001) {
                    ++entry;
                    continue;
                }
                awake.push_back(entry->second);
                entry = ends_.erase(entry);
            }
        }
    }
}

void RestingEnds::wakeAll(std::vector<TrackEnd>& awake) {
    for (const auto& [cell, end] : ends_)
        awake.push_back(end);
    ends_.clear();
}

} // namespace hololoupe::linking
