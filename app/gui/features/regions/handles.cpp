#include "app/gui/features/regions/handles.h"

#include <algorithm>

namespace hololoupe {
namespace {

bool isHeldByBox(const Roi& region) {
    constexpr std::size_t mostCorners = 60;
    return region.isBoxed() || region.shape == Roi::Shape::Freehand || region.points.size() > mostCorners;
}

} // namespace

std::vector<Point> handlesOf(const Roi& region) {
    if (!isHeldByBox(region))
        return region.points;
    const auto [left, right] = std::ranges::minmax(region.points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(region.points, {}, &Point::y);
    return {{left.x, top.y}, {right.x, top.y}, {right.x, bottom.y}, {left.x, bottom.y}};
}

Roi withHandleAt(Roi region, std::size_t handle, Point place) {
    if (!isHeldByBox(region)) {
        region.points.at(handle) = {std::round(place.x) + 0.0, std::round(place.y) + 0.0};
        return region;
    }
    const std::vector<Point> corners = handlesOf(region);
    for (double Point::*axis : {&Point::x, &Point::y}) {
        // A box runs along the edges of pixels.
        const double fixed = corners[(handle + 2) % 4].*axis, before = corners[handle].*axis - fixed,
                     after = std::floor(place.*axis) + 0.5 - fixed;
        if (before != 0 && std::abs(after) >= 1)
            for (Point& point : region.points)
                point.*axis = fixed + (point.*axis - fixed) / before * after;
    }
    return region;
}

} // namespace hololoupe
