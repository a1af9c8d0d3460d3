#include "core/analysis/focus/fresnel_window.h"

#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

/// Takes out the light that no object scattered. It would shrink to a bright spot in the farthest planes.
Recipe withoutDirectLight(Recipe recipe) {
    constexpr double slowestCycles = 3;
    const Band band = recipe.band.value_or(Band{0, 1e9});
    recipe.band = Band{std::max(band.low, slowestCycles), std::max(band.high, slowestCycles)};
    return recipe;
}

} // namespace

FresnelWindow::FresnelWindow(Device& device, const Wave& wave, const Recipe& recipe, Region region)
    : device_(device), optics_(recipe.optics),
      region_(region), cells_{std::max(region.width / HL_SPECKLE_STEP - 1, 3),
                              std::max(region.height / HL_SPECKLE_STEP - 1, 3)},
      fresnel_(createFresnelTransform(device)),
      wave_(fresnel_->prepare(wave, withoutDirectLight(recipe), 0)) {
    intensity_.reserve(device_, region.size().area());
    coarse_.reserve(device_, cells_.area());
}

void FresnelWindow::refocus(double z) {
    fresnel_->toPlane(wave_, optics_, {}, z, region_, math::ProjectIntensity, *intensity_);
    // A far plane has larger pixels and is dimmer. This gain gives every plane the same total of light.
    const double growth =
        z == 0 ? 1 : std::abs(optics_.planeWaveDepth(z)) / criticalDepth(optics_, wave_.grid.wave);
    run<math::averageSpeckle>(
        device_, cells_,
        math::SpeckleArgs{region_.width, region_.height, cells_.width, static_cast<float>(growth)},
        intensity_, coarse_);
}

} // namespace hololoupe
