#pragma once

#include "core/analysis/tracks/link_space.h"

namespace hololoupe::linking {

/// The velocity at any place, from the particles around it whose velocities are known.
class FlowField {
public:
    FlowField() = default;
    FlowField(std::vector<Vector> places, std::vector<Vector> velocities);

    /// The median of all the velocities.
    const Vector& drift() const { return drift_; }

    /// Fits a velocity that changes linearly with the place, so that a shear or a rotation is exact. A few
    /// wrong velocities do no harm. The particle with the index `leftOut` has no say.
    Vector velocityAt(const Vector& place, std::optional<int> leftOut = {}) const;

    /// The velocities of the particles nearest to a place.
    std::vector<Vector> velocitiesAround(const Vector& place) const;

private:
    std::vector<Vector> places_, velocities_;
    PointTree tree_{{}};
    Vector drift_{};
};

} // namespace hololoupe::linking
