#include "core/analysis/phase_sign.h"

#include "core/analysis/phase_sign_relief.h"
#include "core/base/error.h"

#include "core/analysis/focus/focus_angular.h"
#include "core/analysis/focus/focus_fresnel.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"
#include <cmath>

namespace hololoupe {
namespace {

/// The recipe of the whole wave as it was recorded, with the sign that the engine finds.
Recipe withoutEdits(Recipe recipe) {
    recipe.invertsPhase = false;
    recipe.crop.reset();
    recipe.band.reset();
    recipe.cleans.clear();
    recipe.flattening = {};
    return recipe;
}

/// How much a plane ripples: the mean step of its modulus times that of its phase, over its mean power. In
/// focus an absorbing object has a level phase, a clear one has a level modulus, and any has few edges.
double rippleOf(const Picture& picture) {
    constexpr int tile = 16;
    const Image image = picture.toImage();
    const std::span<const std::complex<float>> wave = image.as<std::complex<float>>();
    const int width = image.size().width, height = image.size().height;
    std::vector<float> moduli(wave.size());
    std::ranges::transform(wave, moduli.begin(), [](std::complex<float> value) {
        return std::sqrt(value.real() * value.real() + value.imag() * value.imag());
    });
    double modulusSteps = 0, phaseSteps = 0, power = 0, count = 0;
    const auto addTile = [&](int left, int top, int stride) {
        const auto forEachStep = [&](auto visit) {
            for (int y = top; y < top + tile; ++y)
                for (int index = y * width + left; index < y * width + left + tile; ++index)
                    visit(index, math::times({wave[index + stride].real(), wave[index + stride].imag()},
                                             {wave[index].real(), -wave[index].imag()}));
        };
        math::Complex meanStep{};
        forEachStep([&](int, math::Complex step) { meanStep = math::plus(meanStep, step); });
        // The tile's own slope is the reference's tilt or curvature, which is no ripple.
        const math::Complex withoutSlope = math::conjugate(math::phaseFactor(meanStep));
        forEachStep([&](int index, math::Complex step) {
            const float here = moduli[index], next = moduli[index + stride];
            modulusSteps += std::abs(next - here);
            phaseSteps += 2 * std::abs(math::times(step, withoutSlope).im) / (here + next + 1e-30f);
            power += here * here;
            ++count;
        });
    };
    for (int top = height / 16; top + tile < height - height / 16; top += tile)
        for (int left = width / 16; left + tile < width - width / 16; left += tile)
            for (const int stride : {1, width})
                addTile(left, top, stride);
    return modulusSteps * phaseSteps / (power * count + 1e-30);
}

struct SignVerdict {
    bool inverts = false;
    bool isStrong = false;
};

std::optional<SignVerdict> signThatIsSharp(Engine& engine, const Recording& recording, Recipe recipe) {
    constexpr double leastHalfTurns = 0.25, clearlyLess = 0.95, muchLess = 0.75;
    if (!recipe.optics.canPropagate() || recipe.z == 0)
        return std::nullopt;
    const Size size = recording.frame->size();
    if (std::abs(recipe.optics.planeWaveDepth(recipe.z)) > criticalDepth(recipe.optics, size)) {
        const FocusSubject subject{engine.device(), engine.cleanedWave(recording, recipe), recipe,
                                   Region::whole(size)};
        // Speckle ripples alike in every plane, and only the outline of its object tells.
        if (roughnessOf(subject.device, subject.wave) > likelyRoughness) {
            const double ratio =
                speckledSharpnessAt(subject, -recipe.z) / speckledSharpnessAt(subject, recipe.z);
            if (std::abs(std::log(ratio)) > 0.2)
                return SignVerdict{ratio > 1, true};
        }
    }
    const double upright = rippleOf(*engine.render(recording, recipe, View::Field));
    // Within the depth of field, the wave's finest detail is out of phase by less than a quarter of π.
    const std::optional<FrequencyDisk> sideband = engine.findingsOf(recording, recipe).sideband;
    const double finest = (sideband ? sideband->radius : 0.25) / recipe.optics.pitch();
    if (std::abs(recipe.z) * recipe.optics.mediumWavelength() * finest * finest < leastHalfTurns)
        return std::nullopt;
    recipe.invertsPhase = true;
    const double inverted = rippleOf(*engine.render(recording, recipe, View::Field));
    const auto [less, more] = std::minmax(upright, inverted);
    if (!(less < clearlyLess * more))
        return std::nullopt;
    // The Fresnel transform's planes have another scale than the sensor's, and cannot be compared with it.
    if (recipe.propagator == Propagator::Fresnel)
        return SignVerdict{inverted < upright, true};
    // Where the sensor's own plane is about as sharp, z is merely out of focus.
    recipe.z = 0;
    const double atSensor = rippleOf(*engine.render(recording, recipe, View::Field));
    if (!(less < clearlyLess * atSensor))
        return std::nullopt;
    return SignVerdict{inverted < upright, less < muchLess * atSensor};
}

std::optional<SignVerdict> signThatRaisesObjects(Engine& engine, const Recording& recording, Recipe recipe,
                                                 double z) {
    constexpr double leastRelief = 0.2, strongRelief = 2;
    recipe.z = z;
    recipe.propagator = Propagator::Angular;
    recipe.flattening.order = 2;
    const double relief = reliefOf(engine.render(recording, recipe, View::Field)->toImage());
    if (!(std::abs(relief) > leastRelief))
        return std::nullopt;
    const bool wantsPits = recipe.material.indexStep < 0 && !recipe.material.reflects;
    return SignVerdict{(relief < 0) != wantsPits, std::abs(relief) > strongRelief};
}

} // namespace

bool choosesSign(const Recipe& recipe) {
    return recipe.leftOpen.sign &&
           (recipe.kind().hasCarrier || (recipe.kind().combinesFrames && recipe.shifts.steps.empty()));
}

bool prefersOtherSideband(Engine& engine, const Recording& recording, const Recipe& recipe) {
    constexpr double distantFields = 30;
    if (std::abs(recipe.z) < distantFields * depthOfField(recipe.optics))
        return false;
    const double zUpright = recipe.invertsPhase ? -recipe.z : recipe.z;
    if (recipe.propagator == Propagator::Angular)
        if (const auto raised = signThatRaisesObjects(engine, recording, withoutEdits(recipe), zUpright);
            raised && raised->isStrong)
            return raised->inverts != recipe.invertsPhase;
    return recipe.z < 0;
}

std::optional<bool> shouldInvertPhase(Engine& engine, const Recording& recording, const Recipe& recipe) {
    if (recipe.kind().isInline)
        return std::nullopt;
    const Recipe plain = withoutEdits(recipe);
    try {
        const std::optional<SignVerdict> sharp = signThatIsSharp(engine, recording, plain);
        if (sharp && sharp->isStrong)
            return sharp->inverts;
        // A thick cell is a lens, which can make a plane on its wrong side a little smoother than its own.
        const std::optional<SignVerdict> raised = signThatRaisesObjects(engine, recording, plain, 0);
        const std::optional<SignVerdict>& chosen = !sharp || (raised && raised->isStrong) ? raised : sharp;
        return chosen ? std::optional(chosen->inverts) : std::nullopt;
    } catch (const Error&) {
        // The views that need the wave report this themselves, and the spectrum can still be shown.
        return std::nullopt;
    }
}

} // namespace hololoupe
