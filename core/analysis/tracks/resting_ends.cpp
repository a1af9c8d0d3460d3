#include "core/analysis/tracks/resting_ends.h"

namespace hololoupe::linking {

void RestingEnds::add(const TrackEnd& end) {
    ends_.emplace(cellOf(end.place), end);
}

void RestingEnds::wakeNear(const std::vector<Vector>& places, Range range, std::vector<TrackEnd>& awake) {
    if (range.sideways / cellWidth_ * static_cast<double>(places.size()) > static_cast<double>(ends_.size()))
        return wakeAll(awake);
    const int reach = static_cast<int>(std::ceil(range.sideways / cellWidth_));
    for (const Vector& place : places) {
        for (int offset = -reach; offset <= reach; ++offset) {
            const double column = cellOf(place).first + offset, row = cellOf(place).second;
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
