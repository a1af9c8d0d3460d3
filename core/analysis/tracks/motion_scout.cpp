// Evidence is the logarithm of a likelihood ratio: of a true successor against a point that lies there by
// chance.
#include "core/analysis/tracks/motion_scout.h"

#include <cmath>

namespace hololoupe::linking {
namespace {

constexpr std::size_t scoutedNeighbours = 8;
/// A candidate is believed above this.
constexpr double enoughEvidence = 4;
/// Above this, the search ends after a few more candidates. On a regular grid the nearest candidate then
/// wins.
constexpr double strongEvidence = 7;
/// Below this, a line of evidence is not followed further.
constexpr double hopelessEvidence = -1;

} // namespace

MotionScout::MotionScout(const std::deque<Cloud>& clouds, Range limit, const std::vector<bool>& isTaken)
    : clouds_(clouds), limit_(limit), isTaken_(isTaken), dimension_(clouds[1].dimension()) {}

std::optional<MotionScout::Sighting> MotionScout::successorOf(const Vector& place, const Vector& expected,
                                                              std::size_t candidates) {
    const Cloud &here = clouds_[0], &next = clouds_[1];
    const auto neighbours = here.tree().nearest(place, INFINITY, scoutedNeighbours + 1);
    std::optional<Sighting> best;
    double bestEvidence = enoughEvidence;
    int rank = 0, lastRank = static_cast<int>(candidates);
    lookUps_ += static_cast<std::int64_t>(std::min(candidates, next.places().size()) / 4);
    for (const PointTree::Neighbour& candidate : next.tree().nearest(expected, INFINITY, candidates)) {
        const Vector& successor = next.places()[candidate.index];
        const Vector step = velocityBetween(place, successor);
        if (isTaken_[candidate.index] || !(limit_.squaredShareOf(step) < 1))
            continue;
        Sighting sighting{velocityBetween(place, successor, next.time() - here.time()), {}};
        // Neighbours need not move alike, nor a particle steadily, so neither kind of evidence counts
        // against. The more candidates were tried before this one, the likelier it is that one fits by
        // chance.
        const double evidence = std::max(evidenceOfNeighbours(neighbours, step), 0.0) +
                                std::max(evidenceOfLaterFrames(successor, sighting), 0.0) - std::log(++rank);
        if (evidence > bestEvidence) {
            best = sighting;
            bestEvidence = evidence;
            lastRank = evidence > strongEvidence ? rank + 6 : lastRank;
        }
        if (rank >= lastRank)
            break;
    }
    return best;
}

/// Among unrelated points, the ambiguity to the power of the dimension is spread evenly from 0 to 1. That of
/// a true match is taken to crowd near 0, unless the particle was missed or has left.
double MotionScout::evidenceOf(const Cloud::Match& match) {
    constexpr double missedShare = 0.3, crowding = 0.25, leastChance = 1e-6;
    ++lookUps_;
    const double chance = std::max(std::pow(match.ambiguity, dimension_), leastChance);
    return std::log(missedShare + (1 - missedShare) * crowding * std::pow(chance, crowding - 1));
}

double MotionScout::evidenceOfNeighbours(std::span<const PointTree::Neighbour> neighbours,
                                         const Vector& step) {
    double evidence = 0;
    for (const PointTree::Neighbour& neighbour : neighbours)
        if (neighbour.squaredDistance > 0 && evidence > 2 * hopelessEvidence)
            evidence +=
                evidenceOf(clouds_[1].matchAt(movedBy(clouds_[0].places()[neighbour.index], step, 1)));
    return evidence;
}

double MotionScout::evidenceOfLaterFrames(Vector place, Sighting& sighting) {
    double evidence = 0, time = clouds_[1].time();
    Vector velocity = sighting.velocity;
    std::optional<Vector> nextVelocity;
    double largestGain = INFINITY;
    for (std::size_t later = 2; later < clouds_.size() && evidence > hopelessEvidence; ++later) {
        const Cloud& cloud = clouds_[later];
        const Cloud::Match match = cloud.matchAt(movedBy(place, velocity, cloud.time() - time));
        const double gain = std::min(evidenceOf(match), largestGain);
        evidence += gain;
        if (gain > 0) {
            // After a poor match the scout may be on another particle's track, whose later steps prove
            // nothing.
            largestGain = std::min(largestGain, 2 * gain + 0.5);
            velocity = velocityBetween(place, cloud.places()[match.index], cloud.time() - time);
            nextVelocity = nextVelocity.value_or(velocity);
            place = cloud.places()[match.index];
            time = cloud.time();
        }
    }
    if (evidence > 0)
        sighting.nextVelocity = nextVelocity;
    return evidence;
}

} // namespace hololoupe::linking
