#include "core/analysis/tracks/track_tables.h"
#include <cmath>

namespace hololoupe {

Table trackSummaryTable(std::span<const Track> tracks, double frameRate) {
    using enum Column::Notation;
    const bool isTimed = frameRate > 0;
    const auto displacementOf = [](const Track& track) {
        const Detection &first = track.points.front(), &last = track.points.back();
        return std::hypot(last.x - first.x, last.y - first.y, last.z - first.z) * 1e6;
    };
    // A track of one point has no speed, and a 0 would drag down the column's mean.
    const auto speedOf = [&](const Track& track) { return track.speed() * 1e6 * (isTimed ? frameRate : 1); };
    return {
        columnOf("track", "", tracks, &Track::number, Exact),
        columnOf(
            "first_frame", "", tracks, [](const Track& track) { return track.points.front().frame; }, Exact),
        columnOf(
            "last_frame", "", tracks, [](const Track& track) { return track.points.back().frame; }, Exact),
        columnOf(
            "detections", "", tracks, [](const Track& track) { return track.points.size(); }, Exact),
        columnOf("path", "um", tracks, [](const Track& track) { return track.pathLength() * 1e6; }),
        columnOf("displacement", "um", tracks, displacementOf),
        columnOf("speed", isTimed ? "um_per_s" : "um_per_frame", tracks, speedOf, Optional)};
}

Table displacementTable(std::span<const Track> tracks, double frameRate) {
    const bool isTimed = frameRate > 0;
    Column::Numbers numbers, lags, meanSquares, pairCounts;
    for (const Track& track : tracks) {
        for (const auto [lag, meanSquare, pairs] : track.meanSquaredDisplacement()) {
            numbers.push_back(track.number);
            lags.push_back(lag / (isTimed ? frameRate : 1));
            meanSquares.push_back(meanSquare * 1e12);
            pairCounts.push_back(pairs);
        }
    }
    return {{"track", "", numbers, Column::Notation::Exact},
            {"lag", isTimed ? "s" : "frames", lags},
            {"msd", "um2", meanSquares},
            {"pairs", "", pairCounts, Column::Notation::Exact}};
}

} // namespace hololoupe
