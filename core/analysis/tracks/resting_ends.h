#pragma once

#include "core/analysis/tracks/motion_model.h"

#include <cmath>
#include <map>

namespace hololoupe::linking {

/// Where a track that may still go on was last seen.
struct TrackEnd {
    Vector place;
    double time;
    std::int64_t tick;
    int track;
    std::optional<Course> course;
};

/// The ends of tracks that have missed a frame while nothing is expected to move. They are filed by their
/// place, so that a frame costs no time for those that lie far from all of its detections.
class RestingEnds {
public:
    /// The cells are best about as wide as the range that is searched.
    explicit RestingEnds(double cellWidth) : cellWidth_(cellWidth) {}

    void add(const TrackEnd& end);

    /// Moves into `awake` at least those that lie within the range of one of the places.
    void wakeNear(const std::vector<Vector>& places, Range range, std::vector<TrackEnd>& awake);
    void wakeAll(std::vector<TrackEnd>& awake);

private:
    using Cell = std::pair<double, double>;
    Cell cellOf(const Vector& place) const {
        return {std::floor(place[0] / cellWidth_), std::floor(place[1] / cellWidth_)};
    }

    double cellWidth_;

    std::multimap<Cell, TrackEnd> ends_;
};

} // namespace hololoupe::linking
