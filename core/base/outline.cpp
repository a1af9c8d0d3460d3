#include "core/base/outline.h"

#include <algorithm>
#include <numbers>

namespace hololoupe {
namespace {

template <class Visit>
void forEachSide(const Outline& outline, Visit visit) {
    for (std::size_t corner = 0; corner < outline.size(); ++corner)
        visit(outline[corner], outline[(corner + 1) % outline.size()]);
}

/// Twice the signed area of the triangle.
double turnOf(Point origin, Point a, Point b) {
    return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

double distanceToSide(Point from, Point to, Point point) {
    const double dx = to.x - from.x, dy = to.y - from.y;
    const double along = std::clamp(
        ((point.x - from.x) * dx + (point.y - from.y) * dy) / std::max(dx * dx + dy * dy, 1e-300), 0.0, 1.0);
    return Line{point, {from.x + along * dx, from.y + along * dy}}.length();
}

/// Andrew's monotone chain.
Outline convexHullOf(Outline points) {
    std::ranges::sort(points, {}, [](Point point) { return std::pair(point.x, point.y); });
    Outline hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const Point point : points) {
            while (hull.size() >= start + 2 && turnOf(hull[hull.size() - 2], hull.back(), point) <= 0)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

} // namespace

double areaOf(const Outline& outline) {
    double twice = 0;
    forEachSide(outline, [&](Point from, Point to) { twice += turnOf(outline.front(), from, to); });
    return std::abs(twice) / 2;
}

double perimeterOf(const Outline& outline) {
    double sum = 0;
    forEachSide(outline, [&](Point from, Point to) { sum += Line{from, to}.length(); });
    return sum;
}

Point centreOf(const Outline& outline) {
    const bool hasArea = areaOf(outline) > 0;
    Point sum;
    double weights = 0;
    forEachSide(outline, [&](Point from, Point to) {
        const Point first = outline.front();
        const double weight = hasArea ? turnOf(first, from, to) : 1;
        sum.x += weight * (hasArea ? (first.x + from.x + to.x) / 3 : from.x);
        sum.y += weight * (hasArea ? (first.y + from.y + to.y) / 3 : from.y);
        weights += weight;
    });
    return {sum.x / weights, sum.y / weights};
}

Region boundsOf(const std::vector<Point>& points) {
    const auto [leftmost, rightmost] = std::ranges::minmax(points, {}, &Point::x);
    const auto [topmost, lowest] = std::ranges::minmax(points, {}, &Point::y);
    const int left = static_cast<int>(std::floor(leftmost.x)), top = static_cast<int>(std::floor(topmost.y));
    return {left, top, static_cast<int>(std::ceil(rightmost.x)) - left + 1,
            static_cast<int>(std::ceil(lowest.y)) - top + 1};
}

bool encloses(const Outline& outline, Point point) {
    bool isInside = false;
    forEachSide(outline, [&](Point from, Point to) {
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)))
            isInside = !isInside;
    });
    return isInside;
}

double distanceToPath(const std::vector<Point>& path, Point point) {
    double nearest = Line{path.front(), point}.length();
    for (std::size_t corner = 1; corner < path.size(); ++corner)
        nearest = std::min(nearest, distanceToSide(path[corner - 1], path[corner], point));
    return nearest;
}

double distanceToArea(const Outline& outline, Point point) {
    return encloses(outline, point) ? 0
                                    : std::min(distanceToPath(outline, point),
                                               distanceToSide(outline.back(), outline.front(), point));
}

Calipers calipersOf(const Outline& outline) {
    const Outline hull = convexHullOf(outline);
    Line longest;
    double width = hull.size() < 3 ? 0 : HUGE_VAL;
    forEachSide(hull, [&](Point from, Point to) {
        double widestTurn = 0;
        for (const Point other : hull) {
            widestTurn = std::max(widestTurn, turnOf(from, to, other));
            if (Line{from, other}.length() > longest.length())
                longest = {from, other};
        }
        width = std::min(width, widestTurn / Line{from, to}.length());
    });
    const double angle = std::atan2(longest.to.y - longest.from.y, longest.to.x - longest.from.x);
    return {longest.length(), width, std::remainder(angle, std::numbers::pi)};
}

Outline scaledBy(Outline outline, double factor) {
    for (Point& corner : outline)
        corner = {corner.x * factor, corner.y * factor};
    return outline;
}

Outline circleAround(Point centre, double radius) {
    constexpr int corners = 48;
    Outline circle;
    for (int corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        circle.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
    }
    return circle;
}

/// The method of Douglas and Peucker.
Outline simplified(const Outline& outline, double tolerance) {
    const std::size_t count = outline.size();
    Outline kept;
    std::vector<std::pair<std::size_t, std::size_t>> stretches = {{count / 2, count}, {0, count / 2}};
    while (count > 3 && !stretches.empty()) {
        const auto [first, last] = stretches.back();
        stretches.pop_back();
        std::size_t farthest = first;
        double greatest = tolerance;
        for (std::size_t corner = first + 1; corner < last; ++corner) {
            const double distance = distanceToSide(outline[first], outline[last % count], outline[corner]);
            if (distance > greatest) {
                greatest = distance;
                farthest = corner;
            }
        }
        if (farthest == first)
            kept.push_back(outline[first]);
        else
            stretches.insert(stretches.end(), {{farthest, last}, {first, farthest}});
    }
    return kept.size() >= 3 ? kept
           : count <= 3     ? outline
                            : Outline{outline[0], outline[count / 3], outline[2 * count / 3]};
}

} // namespace hololoupe
