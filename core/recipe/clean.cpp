#include "core/recipe/clean.h"

#include <map>
#include <numbers>
#include <set>

namespace hololoupe {
namespace {

double radiusOfDiskLike(const Outline& outline) {
    return std::sqrt(areaOf(outline) / std::numbers::pi);
}

Point inTenths(Point point) {
    return {std::round(point.x * 10) / 10, std::round(point.y * 10) / 10};
}

} // namespace

std::vector<Point> Clean::path() const {
    std::vector<Point> points = outline.empty() ? stroke : outline;
    points.insert(points.begin(), outline.empty() ? centre : outline.back());
    return points;
}

double Clean::distanceTo(Point point) const {
    return outline.empty() ? distanceToPath(path(), point) : distanceToArea(outline, point);
}

double Clean::extent() const {
    return radius + radiusOfDiskLike(outline);
}

void Clean::movePoints(const std::function<Point(Point)>& move) {
    centre = move(centre);
    std::ranges::transform(stroke, stroke.begin(), move);
    std::ranges::transform(outline, outline.begin(), move);
}

void Clean::moveBy(double dx, double dy) {
    movePoints([=](Point point) { return Point{point.x + dx, point.y + dy}; });
}

void Clean::setOutline(const Outline& corners) {
    constexpr std::size_t mostCorners = maxCleanPoints / 4;
    double tolerance = 0.15;
    do {
        outline = simplified(corners, tolerance);
        tolerance *= 1.5;
    } while (outline.size() > mostCorners);
    centre = centreOf(outline);
    stroke.clear();
    findsOutline = false;
    movePoints(inTenths);
}

double marginAround(const Outline& outline, const Optics& optics) {
    return std::round(3 + 0.05 * radiusOfDiskLike(outline) +
                      1.6 * optics.mediumWavelength() / optics.pitch());
}

std::vector<int> layerNumbersOf(const std::vector<Clean>& cleans) {
    std::vector<int> numbers;
    std::map<int, int> ofSeries;
    int last = 0;
    for (const Clean& clean : cleans) {
        numbers.push_back(clean.series ? ofSeries.try_emplace(*clean.series, last + 1).first->second
                                       : last + 1);
        last = std::max(last, numbers.back());
    }
    return numbers;
}

std::vector<Clean> withNewSeries(std::vector<Clean> added, const std::vector<Clean>& present) {
    std::set<int> taken;
    for (const Clean& clean : present)
        taken.insert(clean.series.value_or(0));
    std::map<int, int> renumbered;
    int next = 0;
    for (Clean& clean : added) {
        while (clean.series && !renumbered.contains(*clean.series))
            if (!taken.contains(++next))
                renumbered[*clean.series] = next;
        clean.series = clean.series ? std::optional(renumbered[*clean.series]) : std::nullopt;
    }
    return added;
}

} // namespace hololoupe
