#include "core/analysis/particles/point_tree.h"

#include <algorithm>

namespace hololoupe {

struct PointTree::Query {
    Position centre, scales;
    double squaredRange; ///< It shrinks once `count` points are found.
    std::size_t count;
    std::vector<Neighbour> found;

    void consider(const Node& node) {
        double squared = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const double offset = (node.position[axis] - centre[axis]) * scales[axis];
            squared += offset * offset;
        }
        if (!(squared < squaredRange))
            return;
        found.insert(std::ranges::upper_bound(found, squared, {}, &Neighbour::squaredDistance),
                     {node.index, squared});
        if (found.size() > count)
            found.pop_back();
        if (found.size() == count)
            squaredRange = found.back().squaredDistance;
    }
};

PointTree::PointTree(std::span<const Position> positions) {
    nodes_.reserve(positions.size());
    for (const Position& position : positions)
        nodes_.push_back({position, static_cast<int>(nodes_.size())});
    arrange(nodes_);
}

std::vector<PointTree::Neighbour> PointTree::nearest(const Position& centre, double range, std::size_t count,
                                                     const Position& scales) const {
    Query query{centre, scales, range * range, count, {}};
    query.found.reserve(std::min(count, nodes_.size()) + 1);
    if (count > 0)
        search(nodes_, query);
    return std::move(query.found);
}

void PointTree::arrange(std::span<Node> nodes) {
    if (nodes.size() < 2)
        return;
    Position low = nodes.front().position, high = low;
    for (const Node& node : nodes)
        for (int axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], node.position[axis]);
            high[axis] = std::max(high[axis], node.position[axis]);
        }
    int widest = 0;
    for (const int axis : {1, 2})
        if (high[axis] - low[axis] > high[widest] - low[widest])
            widest = axis;

    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + middle, {},
                             [widest](const Node& node) { return node.position[widest]; });
    nodes[middle].axis = widest;
    arrange(nodes.first(middle));
    arrange(nodes.subspan(middle + 1));
}

void PointTree::search(std::span<const Node> nodes, Query& query) {
    if (nodes.empty())
        return;
    const std::size_t middle = nodes.size() / 2;
    const Node& node = nodes[middle];
    const auto below = nodes.first(middle), above = nodes.subspan(middle + 1);
    const double offset = (query.centre[node.axis] - node.position[node.axis]) * query.scales[node.axis];
    search(offset < 0 ? below : above, query);
    if (offset * offset < query.squaredRange) {
        query.consider(node);
        search(offset < 0 ? above : below, query);
    }
}

} // namespace hololoupe
