#include "core/engine/remover.h"

#include "core/base/image.h"
#include "kernels/api/launch.h"
#include <utility>

namespace hololoupe {
namespace {

constexpr int fitRounds = 8;
constexpr float fitMomentum = 0.4f;

/// Half of a misfit goes to the twin, so steps overshoot. Near the sensor the twin lies on its object and
/// overshooting makes the fit swing; a plain last step settles that.
constexpr float fitStep = 1.5f, lastFitStep = 1;

/// How far an object's rings are followed. Rays up to 37 degrees carry nearly all that an objective records;
/// the steeper ones of a very small object are fitted too, while the window stays quick.
double fittedReach(const Optics& optics, double z) {
    constexpr double quickReach = 370;
    return std::max(optics.ringReach(z, 0.6), std::min(optics.ringReach(z, 0.95), quickReach));
}

struct WindowSpan {
    int start;
    int length;
    int longestShift;
};

/// Only three lengths an octave, because every new one costs a GPU a new plan.
int windowLength(int needed) {
    const int length = fastLength(std::max(needed, 64));
    return length % 7 == 0 ? length / 7 * 8 : length;
}

/// Along one axis: a window centred on the shape, that holds its rings as far as they were recorded.
WindowSpan windowAround(int shapeStart, int shapeLength, int frameLength, double reach, double surround,
                        Pad pad) {
    const double recorded = std::max(frameLength - shapeStart, shapeStart + shapeLength) - shapeLength / 2.0;
    const double margin = std::max(std::min(reach / HL_TAPER_START, recorded), surround);
    const int length = windowLength(shapeLength + 2 * static_cast<int>(std::ceil(margin)));
    const int middle = shapeStart + shapeLength / 2;
    if (pad == Pad::None && (length >= frameLength || reach >= frameLength / 2.0))
        return {middle - frameLength / 2, frameLength, 0};
    return {middle - length / 2, length, (length - shapeLength) / 2};
}

Region inWindow(const RemovalSite& site, Region region) {
    return {region.x - site.window.x, region.y - site.window.y, region.width, region.height};
}

int positiveRemainder(int value, int period) {
    return (value % period + period) % period;
}

} // namespace

std::optional<RemovalSite> siteOf(const Clean& clean, const Optics& optics, Pad pad, Size size) {
    const double surround = std::min(5 * clean.radius + 16, 128.0);
    const double reach = fittedReach(optics, clean.z);
    const bool periodic = pad == Pad::None;
    // An object beside the frame can be fitted while its rings reach in. Clipping there also bounds the
    // window.
    const double beside = periodic ? 0 : std::min(reach, std::max(size.width, size.height) / 2.0);
    const Region bounds = boundsOf(clean, 0).intersected(Region::whole(size).grown(static_cast<int>(beside)));
    if (bounds.empty())
        return std::nullopt;
    const WindowSpan across = windowAround(bounds.x, bounds.width, size.width, reach, surround, pad);
    const WindowSpan down = windowAround(bounds.y, bounds.height, size.height, reach, surround, pad);
    const Region window{across.start, down.start, across.length, down.length};
    checkedSize(window.width, window.height);

    const Region patch = boundsOf(clean, surround).intersected(window);
    const Grid grid{window.size(), window.size(), {across.longestShift, down.longestShift}};
    return RemovalSite{window,
                       patch,
                       boundsOf(clean, 0).intersected(window),
                       transferTo(grid, optics, clean.z),
                       transferFrom(grid, optics, clean.z),
                       {.shape = {static_cast<float>(clean.radius), static_cast<float>(surround)},
                        .frameWidth = size.width,
                        .frameHeight = size.height,
                        .periodic = periodic,
                        .left = periodic ? positiveRemainder(window.x, size.width) : window.x,
                        .top = periodic ? positiveRemainder(window.y, size.height) : window.y,
                        .width = window.width,
                        .patchLeft = patch.x - window.x,
                        .patchTop = patch.y - window.y,
                        .patchWidth = patch.width}};
}

ObjectWave Remover::fitAndSubtract(const Clean& clean, const RemovalSite& site, Buffer<float>& hologram) {
    const Size window = site.window.size();
    const Region patch = inWindow(site, site.patch), shape = inWindow(site, site.shape);
    const Buffer<float>& distances = distances_.update(device_, clean, site.patch);
    ObjectWave fitted;
    Buffer<math::Tally>& levels = fitted.levels.reserve(device_, fitRounds + 1);
    amplitude_.reserve(device_, window.area());
    wave_.setToZero(device_, window.area());
    guess_.setToZero(device_, window.area());
    object_.setToZero(device_, patch.size().area());

    math::RemoveArgs args = site.args;
    run<math::gatherAmplitude>(device_, window, args, hologram, amplitude_);
    reduce<math::tallyAmplitude>(device_, patch.size(), {levels, 0}, args, distances, amplitude_);
    for (; args.round < fitRounds; ++args.round) {
        const bool isLast = args.round == fitRounds - 1;
        args.step = isLast ? lastFitStep : fitStep;
        // The first step has no direction to keep, and the last must land on the object itself.
        args.momentum = args.round == 0 || isLast ? 0 : fitMomentum;
        if (args.round > 0)
            propagate(guess_, site.toSensor, Region::whole(window), wave_);
        run<math::amplitudeMisfit>(device_, window, args, amplitude_, levels, wave_);
        propagate(wave_, site.toObject, patch, misfit_);
        reduce<math::tallyMisfitSurround>(device_, patch.size(), {levels, args.round + 1}, args, distances,
                                          misfit_, levels);
        run<math::improveObject>(device_, patch.size(), args, distances, misfit_, levels, object_, guess_);
    }
    run<math::project>(device_, shape.size(),
                       math::ProjectArgs{window.width, shape.x, shape.y, shape.width, 1, math::ProjectField},
                       recast<float>(std::as_const(guess_)),
                       recast<float>(fitted.values.reserve(device_, shape.size().area())));
    subtractGuess(site, levels, hologram);
    return fitted;
}

void Remover::subtract(const RemovalSite& site, const ObjectWave& object, Buffer<float>& hologram) {
    const Region shape = inWindow(site, site.shape);
    guess_.setToZero(device_, site.window.size().area());
    run<math::placeObject>(device_, shape.size(),
                           math::PlaceArgs{site.window.width, shape.x, shape.y, shape.width}, object.values,
                           guess_);
    subtractGuess(site, object.levels, hologram);
}

void Remover::subtractGuess(const RemovalSite& site, const Buffer<math::Tally>& levels,
                            Buffer<float>& hologram) {
    math::RemoveArgs args = site.args;
    args.round = fitRounds;
    propagate(guess_, site.toSensor, Region::whole(site.window.size()), wave_);
    run<math::subtractObject>(device_, site.window.size(), args, wave_, levels, hologram);
}

void Remover::propagate(const Buffer<math::Complex>& source, const math::Transfer& transfer, Region region,
                        Buffer<math::Complex>& target) {
    const Size size{transfer.x.count, transfer.y.count};
    device_.transform(*source, true, size, *spectrum_.reserve(device_, size.area()));
    device_.refocus(*spectrum_, transfer, region, math::ProjectField,
                    *target.reserve(device_, region.size().area()));
}

} // namespace hololoupe
