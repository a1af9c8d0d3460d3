#include "core/analysis/tracks/flow_field.h"

#include <cmath>

namespace hololoupe::linking {
namespace {

constexpr std::size_t flowNeighbours = 14, fewestForASlope = 6;
constexpr int flowFitRounds = 4;

using Matrix = std::array<Vector, 3>;

double dotProduct(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

Vector crossProduct(const Vector& a, const Vector& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// The covariance is stiffened a little, since the places may all lie in a plane or on a line.
Matrix inverseOfCovariance(Matrix rows) {
    const double trace = rows[0][0] + rows[1][1] + rows[2][2];
    for (int axis = 0; axis < 3; ++axis)
        rows[axis][axis] += 1e-3 * rows[axis][axis] + 1e-8 * trace;
    Matrix inverse{crossProduct(rows[1], rows[2]), crossProduct(rows[2], rows[0]),
                   crossProduct(rows[0], rows[1])};
    const double determinant = dotProduct(rows[0], inverse[0]);
    for (Vector& row : inverse)
        row = std::isnormal(determinant) ? velocityBetween({}, row, determinant) : Vector{};
    return inverse;
}

Vector medianVelocityOf(std::span<const Vector> velocities) {
    Vector median{};
    std::vector<double> parts(velocities.size());
    for (int axis = 0; axis < 3 && !parts.empty(); ++axis) {
        std::ranges::transform(velocities, parts.begin(),
                               [axis](const Vector& velocity) { return velocity[axis]; });
        median[axis] = quantileOf(parts, 0.5);
    }
    return median;
}

struct LinearFlow {
    Vector middle{}, velocity{};
    Matrix slopes{};

    Vector at(const Vector& place) const {
        const Vector offset = velocityBetween(middle, place);
        return movedBy(
            velocity,
            {dotProduct(slopes[0], offset), dotProduct(slopes[1], offset), dotProduct(slopes[2], offset)}, 1);
    }
};

/// Weighted least squares. The weights add up to `total`.
LinearFlow fittedFlow(std::span<const Vector> places, std::span<const Vector> velocities,
                      std::span<const double> weights, double total) {
    LinearFlow flow;
    for (std::size_t index = 0; index < places.size(); ++index) {
        flow.middle = movedBy(flow.middle, places[index], weights[index] / total);
        flow.velocity = movedBy(flow.velocity, velocities[index], weights[index] / total);
    }
    Matrix covariance{}, moments{};
    for (std::size_t index = 0; index < places.size(); ++index) {
        const Vector offset = velocityBetween(flow.middle, places[index]);
        for (int axis = 0; axis < 3; ++axis) {
            covariance[axis] = movedBy(covariance[axis], offset, weights[index] * offset[axis]);
            moments[axis] = movedBy(moments[axis], offset,
                                    weights[index] * (velocities[index][axis] - flow.velocity[axis]));
        }
    }
    const Matrix inverse = inverseOfCovariance(covariance);
    for (int axis = 0; axis < 3; ++axis)
        for (int along = 0; along < 3; ++along)
            flow.slopes[axis][along] = dotProduct(inverse[along], moments[axis]);
    return flow;
}

} // namespace

FlowField::FlowField(std::vector<Vector> places, std::vector<Vector> velocities)
    : places_(std::move(places)), velocities_(std::move(velocities)), tree_(places_),
      drift_(medianVelocityOf(velocities_)) {}

Vector FlowField::velocityAt(const Vector& place, std::optional<int> leftOut) const {
    std::vector<Vector> places, velocities;
    places.reserve(flowNeighbours);
    velocities.reserve(flowNeighbours);
    for (const PointTree::Neighbour& neighbour : tree_.nearest(place, INFINITY, flowNeighbours))
        if (neighbour.index != leftOut) {
            places.push_back(places_[neighbour.index]);
            velocities.push_back(velocities_[neighbour.index]);
        }
    LinearFlow flow{.velocity = medianVelocityOf(velocities)};
    std::vector<double> weights(places.size());
    for (int round = 0; round < flowFitRounds && places.size() >= fewestForASlope; ++round) {
        for (std::size_t index = 0; index < places.size(); ++index)
            weights[index] = squaredDistance(flow.at(places[index]), velocities[index]);
        const double usualMisfit = 4 * quantileOf(weights, 0.5) + 1e-6;
        double total = 0;
        for (double& weight : weights) {
            weight = std::pow(usualMisfit / (usualMisfit + weight), 2);
            total += weight;
        }
        flow = fittedFlow(places, velocities, weights, total);
    }
    return flow.at(place);
}

std::vector<Vector> FlowField::velocitiesAround(const Vector& place) const {
    std::vector<Vector> velocities;
    for (const PointTree::Neighbour& neighbour : tree_.nearest(place, INFINITY, flowNeighbours))
        velocities.push_back(velocities_[neighbour.index]);
    return velocities;
}

} // namespace hololoupe::linking
