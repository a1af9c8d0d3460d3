#include "core/analysis/particles/fitted_space.h"

#include "core/recipe/depths.h"

#include <cmath>

namespace hololoupe {

FittedSpace::FittedSpace(const Recipe& recipe, Size size, const Optics& optics, Point step, double exactAt)
    : recipe_(recipe), map_(recipe, size), optics_(optics), step_(step) {
    const double steepness = recipe.optics.steepnessAt(exactAt);
    optics_.pixel /= steepness;
    metresPerDepth_ = optics.mediumWavelength() * steepness * steepness;
    const auto [from, to] = depthRangeOf(recipe, size);
    planeWaveRange_ = {recipe.optics.planeWaveDepth(from), recipe.optics.planeWaveDepth(to)};
}

CoarseGrid::Setting FittedSpace::settingFor(Size image) const {
    std::optional<Band> band = recipe_.band;
    if (band) {
        // A band counts its cycles across the whole frame, of which only a part may be fitted.
        const double share = static_cast<double>(map_.recorded().width) / map_.size().width;
        band = {band->low * share, band->high * share};
    }
    return {image, optics_, band, range().to * optics_.mediumWavelength()};
}

DepthRange FittedSpace::range() const {
    const auto [from, to] = planeWaveRange_;
    return {std::max({from, -to, 0.0}) / metresPerDepth_, std::max(to, -from) / metresPerDepth_};
}

double FittedSpace::trueDepthOf(double z) const {
    const double side = planeWaveRange_.to >= -planeWaveRange_.from ? 1 : -1;
    return recipe_.optics.trueDepth(side * z * metresPerDepth_);
}

Point FittedSpace::pixelOf(const Scatterer& scatterer, const CoarseGrid& grid) const {
    const Region recorded = map_.recorded();
    return map_.toPicture({recorded.x + scatterer.x * grid.factor() * step_.x,
                           recorded.y + scatterer.y * grid.factor() * step_.y});
}

double FittedSpace::radiusOf(const Scatterer& scatterer, const CoarseGrid& grid) const {
    return scatterer.shape.radius() * grid.factor() * std::sqrt(step_.x * step_.y) /
           map_.shrinkingAt(pixelOf(scatterer, grid));
}

double FittedSpace::apertureOf(const Scatterer& scatterer, const CoarseGrid& grid) const {
    // The finest fringes that are fitted have half a cycle to a pixel of the grid, and a wide object has none
    // so fine.
    const double frequency = 0.5 / std::max(scatterer.shape.radius(), 1.0);
    const double reach = std::abs(scatterer.z) * grid.wavelength() * grid.wavelength() * frequency;
    return std::min<double>(reach, grid.grid().wave.width) * grid.factor() * step_.x * map_.slopes().x;
}

/// At the angle w from an object that lies at the angle t from the axis, coma adds the share t w / 2 to the
/// phase of its rings. The first and second derivatives of that phase are shifts sideways and in depth.
Smear FittedSpace::smearOf(const Scatterer& scatterer, const CoarseGrid& grid) const {
    if (!map_.bends())
        return {};
    const Point pixel = pixelOf(scatterer, grid), middle = map_.middle(), slopes = map_.slopes();
    const double aperture = apertureOf(scatterer, grid);
    const double coma =
        std::hypot((pixel.x - middle.x) * slopes.x, (pixel.y - middle.y) * slopes.y) * aperture / 2;
    return {1.5 * coma * aperture / (grid.factor() * step_.x * slopes.x), 3 * coma * std::abs(scatterer.z)};
}

/// Without the correction, the depth is off by a quarter of the squared aperture, as a share.
bool FittedSpace::isSteep(const Scatterer& scatterer, const CoarseGrid& grid) const {
    constexpr double negligibleShare = 1e-3;
    return std::pow(apertureOf(scatterer, grid), 2) / 4 > negligibleShare;
}

} // namespace hololoupe
