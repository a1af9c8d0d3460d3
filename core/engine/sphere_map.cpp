#include "core/engine/sphere_map.h"

#include <cmath>

namespace hololoupe {
namespace {

/// In pixels. A smaller shift does less harm than interpolating would.
constexpr double negligibleShift = 0.25;

} // namespace

SphereMap::SphereMap(const Recipe& recipe, Size size)
    : size_(size), middle_{std::floor(size.width / 2.0), std::floor(size.height / 2.0)} {
    const Optics& optics = recipe.optics;
    // The Fresnel transform is paraxial in any case.
    if (optics.sourceDistance == 0 || recipe.propagator == Propagator::Fresnel)
        return;
    slopes_ = {optics.pitch() / optics.sourceDistance, optics.pitchY() / optics.sourceDistance};
    bends_ = (1 - contractionAt({})) * std::hypot(middle_.x, middle_.y) > negligibleShift;
    if (!bends_)
        slopes_ = {};
}

double SphereMap::squaredSlopeAt(Point point) const {
    return std::pow((point.x - middle_.x) * slopes_.x, 2) + std::pow((point.y - middle_.y) * slopes_.y, 2);
}

double SphereMap::contractionAt(Point pixel) const {
    return 2 / (1 + std::sqrt(1 + squaredSlopeAt(pixel)));
}

Point SphereMap::toWave(Point pixel) const {
    const double shift = contractionAt(pixel) - 1;
    return {pixel.x + shift * (pixel.x - middle_.x), pixel.y + shift * (pixel.y - middle_.y)};
}

Point SphereMap::toPicture(Point place) const {
    // Rays beyond a right angle meet no plane. They are put far outside any picture.
    const double shift = 1 / std::max(1 - squaredSlopeAt(place) / 4, 0.01) - 1;
    return {place.x + shift * (place.x - middle_.x), place.y + shift * (place.y - middle_.y)};
}

Region SphereMap::toWave(Region pixels) const {
    const double left = pixels.x, right = pixels.x + pixels.width - 1, top = pixels.y,
                 bottom = pixels.y + pixels.height - 1;
    // An edge bulges most where it passes the middle.
    Point low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
    for (const double x : {left, std::max(left, std::min(middle_.x, right)), right})
        for (const double y : {top, std::max(top, std::min(middle_.y, bottom)), bottom}) {
            const Point place = toWave(Point{x, y});
            low = {std::min(low.x, std::floor(place.x)), std::min(low.y, std::floor(place.y))};
            high = {std::max(high.x, std::ceil(place.x)), std::max(high.y, std::ceil(place.y))};
        }
    return {static_cast<int>(low.x), static_cast<int>(low.y), static_cast<int>(high.x - low.x) + 1,
            static_cast<int>(high.y - low.y) + 1};
}

Clean SphereMap::toWave(Clean clean) const {
    // A disk becomes an ellipse. The radius is its longer half-axis, so that all that was covered still is.
    clean.radius *= contractionAt(clean.centre);
    clean.movePoints([this](Point point) { return toWave(point); });
    return clean;
}

Region SphereMap::recorded() const {
    const Point first = toWave(Point{}), last = toWave(Point{size_.width - 1.0, size_.height - 1.0});
    const int left = static_cast<int>(std::ceil(first.x)), top = static_cast<int>(std::ceil(first.y));
    return {left, top, std::max(static_cast<int>(last.x) + 1 - left, 1),
            std::max(static_cast<int>(last.y) + 1 - top, 1)};
}

double SphereMap::shrinkingAt(Point pixel) const {
    return contractionAt(pixel) * std::pow(1 + squaredSlopeAt(pixel), -0.25);
}

} // namespace hololoupe
