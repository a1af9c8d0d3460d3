#include "core/recipe/roi.h"

#include "core/base/blobs.h"
#include "core/base/image.h"

#include <map>
#include <numbers>
#include <set>

namespace hololoupe {

Roi Roi::around(Region pixels, Shape shape) {
    const Point corner{pixels.x - 0.5, pixels.y - 0.5};
    return {"", shape, {corner, {corner.x + pixels.width, corner.y + pixels.height}}};
}

Outline Roi::outline() const {
    if (!isBoxed())
        return points;
    const Point one = points.front(), other = points.back();
    if (shape == Shape::Rectangle)
        return {one, {other.x, one.y}, other, {one.x, other.y}};
    Outline ellipse(180);
    for (std::size_t corner = 0; corner < ellipse.size(); ++corner) {
        const double angle =
            2 * std::numbers::pi * static_cast<double>(corner) / static_cast<double>(ellipse.size());
        ellipse[corner] = {std::lerp(one.x, other.x, (1 + std::cos(angle)) / 2),
                           std::lerp(one.y, other.y, (1 + std::sin(angle)) / 2)};
    }
    return ellipse;
}

Region Roi::bounds() const {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    const double reach = isLine() ? 0.5 : 0;
    const auto next = [](double place) { return static_cast<int>(std::ceil(place)); };
    const int x = next(left.x - reach), y = next(top.y - reach);
    return {x, y, next(right.x + reach) - x, next(bottom.y + reach) - y};
}

Mask Roi::pixels(Region within) const {
    const Region region = bounds().intersected(within);
    if (!isBoxed())
        return maskOf(points, region);
    const auto fromMiddle = [](int place, double one, double other) {
        return (2 * place - one - other) / (other - one);
    };
    Mask mask(region);
    forEachPixel(region, [&](int x, int y) {
        mask.at(x, y) = shape == Shape::Rectangle || std::hypot(fromMiddle(x, points[0].x, points[1].x),
                                                                fromMiddle(y, points[0].y, points[1].y)) < 1;
    });
    return mask;
}

Roi Roi::movedBy(Point distance) const {
    Roi moved = *this;
    for (Point& point : moved.points)
        point = {point.x + distance.x, point.y + distance.y};
    return moved;
}

void giveUniqueNames(std::vector<Roi>& regions) {
    std::set<std::string> taken;
    std::vector<Roi*> lacking;
    for (Roi& region : regions)
        if (region.name.empty() || !taken.insert(region.name).second)
            lacking.push_back(&region);
    std::map<std::string, int> lastNumbers;
    for (Roi* region : lacking) {
        const std::string stem = !region->name.empty() ? region->name : region->isLine() ? "Line" : "Region";
        int& number = lastNumbers.try_emplace(stem, region->name.empty() ? 0 : 1).first->second;
        do
            region->name = fmt::format("{} {}", stem, ++number);
        while (!taken.insert(region->name).second);
    }
}

void validate(const std::vector<Roi>& regions) {
    constexpr std::size_t mostPoints = 65535; // ImageJ counts them in 16 bits.
    const auto isNear = [](Point point) {
        return std::abs(point.x) <= 4.0 * maxImageSide && std::abs(point.y) <= 4.0 * maxImageSide;
    };
    for (const Roi& region : regions) {
        const bool hasTwo = region.isBoxed() || region.shape == Roi::Shape::Line;
        const std::size_t least = hasTwo || region.isLine() ? 2 : 3, most = hasTwo ? 2 : mostPoints;
        const auto subject = [&] {
            return fmt::format("the {}{}", nameOf(region.shape),
                               region.name.empty() ? "" : " \"" + region.name + '"');
        };
        if (region.points.size() < least || region.points.size() > most)
            throw Error("{} has {}, and needs {}", subject(), counted(region.points.size(), "point"),
                        hasTwo ? "2" : fmt::format("{} to {}", least, most));
        if (!std::ranges::all_of(region.points, isNear))
            throw Error("{} lies far outside any picture", subject());
    }
}

} // namespace hololoupe
