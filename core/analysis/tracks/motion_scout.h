#pragma once

#include "core/analysis/tracks/link_space.h"

#include <cstdint>
#include <deque>

namespace hololoupe::linking {

/// Finds the successor of a particle that has no history, however far away it is. A candidate is believed
/// when the same step also carries the particle's neighbours onto detections, or the particle itself onto
/// detections in the frames that follow.
class MotionScout {
public:
    /// How many frames it can use: the particle's own, the successor's, and those that follow.
    static constexpr std::size_t framesUsed = 6;

    struct Sighting {
        Vector velocity;                    ///< From the particle to its successor.
        std::optional<Vector> nextVelocity; ///< From there on, if the frames that follow bear it out.
    };

    /// The first cloud holds the particles. `limit` bounds a step, and `isTaken` marks the points of the
    /// second cloud that are no candidates. All must outlive the scout.
    MotionScout(const std::deque<Cloud>& clouds, Range limit, const std::vector<bool>& isTaken);

    /// Tries this many candidates, the nearest to `expected` first.
    std::optional<Sighting> successorOf(const Vector& place, const Vector& expected, std::size_t candidates);

    /// How many points it has looked up so far, as a measure of its work.
    std::int64_t lookUps() const { return lookUps_; }

private:
    double evidenceOf(const Cloud::Match& match);
    double evidenceOfNeighbours(std::span<const PointTree::Neighbour> neighbours, const Vector& step);
    double evidenceOfLaterFrames(Vector place, Sighting& sighting);

    const std::deque<Cloud>& clouds_;
    Range limit_;
    const std::vector<bool>& isTaken_;
    double dimension_;
    std::int64_t lookUps_ = 0;
};

} // namespace hololoupe::linking
