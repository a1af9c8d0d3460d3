#include "core/recipe/scale.h"

#include "core/base/length.h"

#include <cmath>
#include <numbers>

namespace hololoupe {

Size fresnelGridOf(const Optics& optics, Size size) {
    const double aspect = optics.pixelAspect(), side = std::max<double>(size.width, size.height * aspect);
    // An absurd aspect must not overflow an int. The transform refuses a grid that large.
    const auto count = [](double pixels) { return static_cast<int>(std::lround(std::min(pixels, 1e9))); };
    return {count(side), count(side / aspect)};
}

Region planeRegionOf(const Recipe& recipe, Size size) {
    const Size plane = recipe.propagator == Propagator::Fresnel ? fresnelGridOf(recipe.optics, size) : size;
    return {size.width / 2 - plane.width / 2, size.height / 2 - plane.height / 2, plane.width, plane.height};
}

double criticalDepth(const Optics& optics, Size size) {
    return fresnelGridOf(optics, size).width * optics.pitch() * std::max(optics.pitch(), optics.pitchY()) /
           optics.mediumWavelength();
}

PlaneScale::PlaneScale(const Recipe& recipe, Size size, double z) {
    const Optics& optics = recipe.optics;
    const auto inPlane = [&](double pitch, int gridLength) {
        if (recipe.propagator == Propagator::Fresnel && z != 0 && optics.canPropagate())
            return optics.mediumWavelength() * std::abs(z) / (gridLength * pitch);
        return pitch / optics.sourceMagnification(z);
    };
    const Size grid = fresnelGridOf(optics, size);
    pitch_ = inPlane(optics.pitch(), grid.width);
    pitchY_ = inPlane(optics.pitchY(), grid.height);
    const int middleX = size.width / 2, middleY = size.height / 2;
    origin_ = {middleX * (optics.pitch() - pitch_), middleY * (optics.pitchY() - pitchY_)};
}

double PlaneScale::meanPitch() const {
    return pitch_ == pitchY_ ? pitch_ : std::sqrt(pitch_ * pitchY_);
}

bool scaleFollowsDepth(const Recipe& recipe) {
    return recipe.propagator == Propagator::Fresnel || recipe.optics.sourceDistance > 0;
}

PlaneScale scaleOf(const Recipe& recipe, View view, Size size) {
    if (recipe.optics.pixel == 0 || view == View::Spectrum ||
        (recipe.propagator == Propagator::Fresnel && !recipe.optics.known() && recipe.z != 0) ||
        (sweepsDepth(view) && scaleFollowsDepth(recipe)))
        return {Recipe(), size, 0};
    return {recipe, size, dependsOnDepth(view) ? recipe.z : 0};
}

Detection detectionAt(const Recipe& recipe, Size size, Point pixel, double z, double radius) {
    const PlaneScale scale(recipe, size, z);
    const auto [x, y] = scale.placeOf(pixel);
    return {.x = x, .y = y, .z = z, .radius = radius * scale.meanPitch()};
}

Clean diskOf(const Recipe& recipe, Size size, const Detection& detection) {
    const PlaneScale scale(recipe, size, detection.z);
    return {scale.pixelOf({detection.x, detection.y}), detection.z, detection.radius / scale.meanPitch(),
            recipe.kind().defaultClean()};
}

bool knowsMaterial(const Recipe& recipe, View view) {
    return view != View::Height || recipe.material.reflects || recipe.material.indexStep != 0;
}

double unitsPerRadian(const Recipe& recipe, View view) {
    const double nanometres = recipe.optics.wavelength * 1e9 / (2 * std::numbers::pi);
    const Material& material = recipe.material;
    switch (view) {
    case View::OpticalPath:
        return nanometres;
    case View::Height:
        return nanometres / (material.reflects ? 2 * recipe.optics.index : material.indexStep);
    case View::DryMass:
        return nanometres * 1e-3 / material.increment;
    default:
        return 1;
    }
}

} // namespace hololoupe
