#include "core/io/particles.h"

#include <cmath>

namespace hololoupe {

Table trackSummaryTable(std::span<const Track> tracks, double frameRate) {
    const bool isTimed = frameRate > 0;
    Table table{{"track", "first_frame", "last_frame", "detections", "path_um", "displacement_um",
                 isTimed ? "speed_um_per_s" : "speed_um_per_frame"},
                {}};
    for (const Track& track : tracks) {
        if (track.points.empty())
            continue;
        const Detection &first = track.points.front(), &last = track.points.back();
        // A track of one point has no speed, and a 0 would drag down the column's mean.
        const double speed = track.speed() * 1e6 * (isTimed ? frameRate : 1);
        table.rows.push_back({static_cast<double>(track.number), static_cast<double>(first.frame),
                              static_cast<double>(last.frame), static_cast<double>(track.points.size()),
                              track.pathLength() * 1e6,
                              std::hypot(last.x - first.x, last.y - first.y, last.z - first.z) * 1e6,
                              std::isnan(speed) ? Table::Cell(std::string()) : speed});
    }
    return table;
}

Table displacementTable(std::span<const Track> tracks, double frameRate) {
    const bool isTimed = frameRate > 0;
    Table table{{"track", isTimed ? "lag_s" : "lag_frames", "msd_um2", "pairs"}, {}};
    for (const Track& track : tracks)
        for (const auto [lag, meanSquare, pairs] : track.meanSquaredDisplacement())
            table.rows.push_back({static_cast<double>(track.number), lag / (isTimed ? frameRate : 1),
                                  meanSquare * 1e12, static_cast<double>(pairs)});
    return table;
}

} // namespace hololoupe
