#include "core/analysis/plane_choices.h"

#include "core/analysis/phase_sign.h"
#include "core/analysis/propagator_choice.h"
#include "core/base/length.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

/// Says why the propagator does not suit the plane, if it does not.
std::optional<std::string> undersamplingOf(Engine& engine, const Recording& recording, const Recipe& recipe) {
    const Optics& optics = recipe.optics;
    const Size size = recording.frame->size();
    if (!optics.canPropagate() || recipe.z == 0)
        return std::nullopt;
    if (recipe.propagator == Propagator::Fresnel) {
        const double critical = criticalDepth(optics, size);
        if (std::abs(optics.planeWaveDepth(recipe.z)) >= critical)
            return std::nullopt;
        return fmt::format("The Fresnel transform is undersampled nearer than {}, and repeats the image. The "
                           "angular spectrum suits this depth.",
                           formatLength(optics.trueDepth(critical), 3));
    }
    if (recipe.pad == Pad::None && optics.ringReach(recipe.z, 0.6) > std::max(size.width, size.height) / 2.0)
        return "Without padding the angular spectrum is undersampled at this depth: light that leaves one "
               "edge comes back in at the other.";
    if (!recipe.leftOpen.propagator && suitablePropagator(engine, recording, recipe) == Propagator::Fresnel)
        return "Much of the light lands outside the sensor's outline, which is all that the angular spectrum "
               "shows. The Fresnel transform shows the whole object.";
    return std::nullopt;
}

} // namespace

Recipe suitedToPlane(Engine& engine, const Recording& recording, Recipe recipe) try {
    if (recipe.leftOpen.sign)
        recipe.invertsPhase = false;
    if (recipe.leftOpen.propagator)
        recipe.propagator = suitablePropagator(engine, recording, recipe);
    if (choosesSign(recipe))
        recipe.invertsPhase = shouldInvertPhase(engine, recording, recipe).value_or(false);
    if (recipe.leftOpen.propagator && recipe.invertsPhase)
        recipe.propagator = suitablePropagator(engine, recording, recipe);
    return recipe;
} catch (const Error&) {
    return recipe; // A view that needs the wave will tell the cause, and the others can still be shown.
}

void goToFocus(Recipe& recipe, const Focus& focus) {
    recipe.z = focus.z;
    recipe.invertsPhase = focus.invertsPhase;
    recipe.propagator = focus.propagator;
}

Warnings doubtsAboutPlane(Engine& engine, const Recording& recording, const Recipe& recipe, View view) try {
    Warnings warnings;
    if (const auto cause = dependsOnDepth(view) ? undersamplingOf(engine, recording, recipe) : std::nullopt)
        warnings.push_back({undersampledCode, *cause});
    if ((view == View::Phase || isUnwrapped(view)) && recipe.band && recipe.band->low > 0)
        warnings.push_back({"band-hides-phase", "The band-pass takes out the even light that phase is "
                                                "measured against. Start it at 0 to read the phase."});
    return warnings;
} catch (const Error&) {
    return {}; // Rendering the view will tell the cause.
}

} // namespace hololoupe
