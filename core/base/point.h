#pragma once

#include <cmath>

namespace hololoupe {

/// In pixels; (0, 0) is the centre of the top-left one.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
};

struct Line {
    Point from, to;

    double length() const { return std::hypot(to.x - from.x, to.y - from.y); }
    bool operator==(const Line&) const = default;
};

} // namespace hololoupe
