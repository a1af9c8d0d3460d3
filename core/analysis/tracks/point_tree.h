#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace hololoupe {

/// A k-d tree. Unlike a grid of cells, it stays quick when all the points crowd into one search range.
/// One thread at a time may search it.
class PointTree {
public:
    using Position = std::array<double, 3>;

    struct Neighbour {
        int index; ///< Into the positions given.
        double squaredDistance;
    };

    explicit PointTree(std::span<const Position> positions);

    /// Up to `count` points that are closer than `range`, the nearest first. Offsets along each axis are
    /// multiplied by its scale before they are measured.
    std::vector<Neighbour> nearest(const Position& centre, double range, std::size_t count,
                                   const Position& scales = {1, 1, 1}) const;

private:
    struct Index;
    std::shared_ptr<Index> index_;
};

} // namespace hololoupe
