#pragma once

#include "core/analysis/tracks/motion_model.h"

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
    void add(const TrackEnd& end);

    /// Moves into `awake` at least those that lie within the range of one of the places.
    void wakeNear(const std::vector<Vector>& places, Range range, std::vector<TrackEnd>& awake);
    void wakeAll(std::vector<TrackEnd>& awake);

private:
    /// A square that is as wide as the scatter.
    using Cell = std::pair<double, double>;

    std::multimap<Cell, TrackEnd> ends_;
};

} // namespace hololoupe::linking
