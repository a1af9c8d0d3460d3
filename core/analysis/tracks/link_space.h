// The space in which tracks are linked.
#pragma once

#include "core/analysis/tracks/point_tree.h"
#include "core/recipe/detection.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace hololoupe::linking {

/// A place or a displacement, in units of a Range.
using Vector = PointTree::Position;

inline Vector movedBy(const Vector& place, const Vector& velocity, double time) {
    return {place[0] + velocity[0] * time, place[1] + velocity[1] * time, place[2] + velocity[2] * time};
}

inline Vector velocityBetween(const Vector& from, const Vector& to, double time = 1) {
    return {(to[0] - from[0]) / time, (to[1] - from[1]) / time, (to[2] - from[2]) / time};
}

inline double squaredDistance(const Vector& a, const Vector& b) {
    const auto [x, y, z] = velocityBetween(a, b);
    return x * x + y * y + z * z;
}

/// The half-axes of an ellipsoid.
struct Range {
    double sideways = 0, depth = 0;

    /// At most 1 for an offset inside the ellipsoid.
    double squaredShareOf(const Vector& offset) const {
        return squaredDistance({}, {offset[0] / sideways, offset[1] / sideways, offset[2] / depth});
    }
    Range operator*(double factor) const { return {sideways * factor, depth * factor}; }
};

/// The value that this share of the values lies below. There must be at least one.
inline double quantileOf(std::vector<double> values, double share) {
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

/// Up to `most` indices below `count`, evenly spread.
inline std::vector<int> spreadIndices(std::size_t count, std::size_t most) {
    std::vector<int> indices(std::min(count, most));
    for (std::size_t index = 0; index < indices.size(); ++index)
        indices[index] = static_cast<int>(index * count / indices.size());
    return indices;
}

/// The detections of one frame, in metres. A frame without any is not listed.
struct TableFrame {
    double time = 0;       ///< In frame steps.
    std::int64_t tick = 0; ///< Like the time, but it skips the frames that do not count against the memory.
    bool followsMissingFiles = false;
    std::vector<Vector> places;
};

/// The detections of one frame, in units of a range, ready to be searched.
class Cloud {
public:
    Cloud(const TableFrame& frame, Range unit);

    double time() const { return time_; }
    const std::vector<Vector>& places() const { return places_; }
    const PointTree& tree() const { return tree_; }

    struct Match {
        int index;
        /// The distance to the nearest point over that to the next. It is near 0 for a clear match, whatever
        /// the density is there, and 1 where there is no second point.
        double ambiguity;
    };
    Match matchAt(const Vector& place) const;

    /// The distance from each of a sample of the points to its neighbour.
    std::vector<double> spacings() const;
    /// From 1 for points along a line to 3 for points that fill a volume.
    double dimension() const;

private:
    double time_;
    std::vector<Vector> places_;
    PointTree tree_;
};

} // namespace hololoupe::linking
