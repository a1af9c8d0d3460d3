#include "core/analysis/tracks/motility.h"

#include <algorithm>
#include <numeric>

namespace hololoupe {
namespace {

struct Stride {
    double x = 0, y = 0, z = 0;

    double dot(const Stride& other) const { return x * other.x + y * other.y + z * other.z; }
};

struct MeanOf {
    double mean = NAN, deviation = NAN;
    int count = 0;
};

/// A track's positions, by the usual step between its frames.
class Walk {
public:
    explicit Walk(const Track& track) : points_(track.points) {
        for (const Detection& point : points_)
            frameStep_ = std::gcd(frameStep_, point.frame - points_.front().frame);
    }

    int frameStep() const { return frameStep_; }
    int size() const { return static_cast<int>(points_.size()); }

    /// Averages a function of two strides of `length` steps, of which the second starts `delay` steps after
    /// the first. Pairs that meet a gap are left out.
    template <class Function>
    MeanOf overPairs(int length, int delay, Function function) const {
        double sum = 0, squares = 0;
        int count = 0;
        for (int start = 0; start < size(); ++start) {
            const Detection *end = after(start, length), *next = after(start, delay),
                            *last = after(start, delay + length);
            if (!end || !next || !last)
                continue;
            const double value = function(strideOf(points_[start], *end), strideOf(*next, *last));
            sum += value;
            squares += value * value;
            ++count;
        }
        if (count == 0)
            return {};
        return {sum / count, std::sqrt(std::max(squares - sum * sum / count, 0.0) / std::max(count - 1, 1)),
                count};
    }

private:
    static Stride strideOf(const Detection& from, const Detection& to) {
        return {to.x - from.x, to.y - from.y, to.z - from.z};
    }

    const Detection* after(int start, int steps) const {
        const std::int64_t frame = points_[start].frame + std::int64_t{steps} * frameStep_;
        const auto candidates = points_.subspan(start, std::min(steps + 1, size() - start));
        const auto found = std::ranges::lower_bound(candidates, frame, {}, &Detection::frame);
        return found != candidates.end() && found->frame == frame ? &*found : nullptr;
    }

    std::span<const Detection> points_;
    int frameStep_ = 0;
};

double sidewaysProduct(const Stride& one, const Stride& other) {
    return one.x * other.x + one.y * other.y;
}

double depthProduct(const Stride& one, const Stride& other) {
    return one.z * other.z;
}

struct Drift {
    double squaredSpeed = NAN; ///< Its unit of time is one step.
    int length = 1;            ///< Of the strides that showed it.
};

/// Two strides that share no point have independent noise and diffusion, so only swimming makes their product
/// positive. Longer strides rise further above the noise, but cut the corners, so the shortest that are clear
/// are taken.
Drift driftOf(const Walk& walk, double (*product)(const Stride&, const Stride&)) {
    constexpr int longest = 32, fewestPairs = 5;
    constexpr double clearErrors = 6, leastErrors = 3.5;
    Drift best;
    double bestErrors = leastErrors;
    for (int length = 1; length <= longest && bestErrors < clearErrors; length *= 2) {
        const auto [mean, deviation, count] = walk.overPairs(length, length + 1, product);
        if (count < fewestPairs * length)
            break;
        // Strides that overlap are not independent.
        const double errors = mean > 0 ? mean / deviation * std::sqrt(1.0 * count / length) : 0;
        if (errors > bestErrors) {
            best = {mean / (length * length), length};
            bestErrors = errors;
        } else if (std::isnan(best.squaredSpeed)) {
            best.squaredSpeed = 0;
        }
    }
    return best;
}

double angleBetween(const Stride& one, const Stride& other) {
    const double lengths = std::sqrt(one.dot(one) * other.dot(other));
    return lengths > 0 ? std::acos(std::clamp(one.dot(other) / lengths, -1.0, 1.0)) : 0;
}

} // namespace

Motility motilityOf(const Track& track) {
    const Walk walk(track);
    if (walk.frameStep() == 0)
        return {};
    const Detection &first = track.points.front(), &last = track.points.back();
    const Drift sideways = driftOf(walk, sidewaysProduct), depth = driftOf(walk, depthProduct);
    Motility motility{.swimSpeed = std::sqrt(sideways.squaredSpeed + depth.squaredSpeed) / walk.frameStep(),
                      .straightSpeed = std::hypot(last.x - first.x, last.y - first.y, last.z - first.z) /
                                       (last.frame - first.frame)};
    if (motility.swimSpeed > 0) {
        motility.straightness = std::min(motility.straightSpeed / motility.swimSpeed, 1.0);
        const int length = std::max(sideways.length, depth.length);
        // Where the depth only jitters, it would pass for turning.
        const double depthWeight = depth.squaredSpeed > 0 ? 1 : 0;
        motility.turningAngle = walk.overPairs(length, length,
                                               [&](Stride one, Stride other) {
                                                   one.z *= depthWeight;
                                                   other.z *= depthWeight;
                                                   return angleBetween(one, other);
                                               })
                                    .mean;
        motility.turningLag = length * walk.frameStep();
    }
    // Noise adds as much to a step's square as it takes from the products with both its neighbours.
    const auto covariance = [&](int delay) { return walk.overPairs(1, delay, sidewaysProduct).mean; };
    if (!std::isnan(sideways.squaredSpeed))
        motility.diffusion =
            (covariance(0) + 2 * covariance(1) - 3 * sideways.squaredSpeed) / (4 * walk.frameStep());
    return motility;
}

} // namespace hololoupe
