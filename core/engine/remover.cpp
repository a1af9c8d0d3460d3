#include "core/engine/remover.h"

#include "core/base/image.h"
#include "kernels/api/launch.h"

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

int positiveRemainder(int value, int period) {
    return (value % period + period) % period;
}

} // namespace

void Remover::apply(const Clean& clean, const Optics& optics, Pad pad, Size size, Buffer<float>& hologram) {
    const double surround = std::min(5 * clean.radius + 16, 128.0);
    const double reach = fittedReach(optics, clean.z);
    const bool periodic = pad == Pad::None;
    // An object beside the frame can be fitted while its rings reach in. Clipping there also bounds the
    // window.
    const double beside = periodic ? 0 : std::min(reach, std::max(size.width, size.height) / 2.0);
    const Region bounds = boundsOf(clean, 0).intersected(Region::whole(size).grown(static_cast<int>(beside)));
    if (bounds.empty())
        return;
    const WindowSpan across = windowAround(bounds.x, bounds.width, size.width, reach, surround, pad);
    const WindowSpan down = windowAround(bounds.y, bounds.height, size.height, reach, surround, pad);
    const Region window{across.start, down.start, across.length, down.length};
    checkedSize(window.width, window.height);

    Region patch = boundsOf(clean, surround).intersected(window);
    const Buffer<float>& distances = distances_.update(device_, clean, patch);
    patch.x -= window.x;
    patch.y -= window.y;
    const Grid grid{window.size(), window.size(), {across.longestShift, down.longestShift}};
    const math::Transfer toObject = transferTo(grid, optics, clean.z),
                         toSensor = transferFrom(grid, optics, clean.z);
    math::RemoveArgs args{.shape = {static_cast<float>(clean.radius), static_cast<float>(surround)},
                          .frameWidth = size.width,
                          .frameHeight = size.height,
                          .periodic = periodic,
                          .left = periodic ? positiveRemainder(window.x, size.width) : window.x,
                          .top = periodic ? positiveRemainder(window.y, size.height) : window.y,
                          .width = window.width,
                          .patchLeft = patch.x,
                          .patchTop = patch.y,
                          .patchWidth = patch.width};

    amplitude_.reserve(device_, window.size().area());
    levels_.reserve(device_, fitRounds + 1);
    wave_.setToZero(device_, window.size().area());
    guess_.setToZero(device_, window.size().area());
    object_.setToZero(device_, patch.size().area());
    run<math::gatherAmplitude>(device_, window.size(), args, hologram, amplitude_);
    reduce<math::tallyAmplitude>(device_, patch.size(), {levels_, 0}, args, distances, amplitude_);
    for (; args.round < fitRounds; ++args.round) {
        const bool isLast = args.round == fitRounds - 1;
        args.step = isLast ? lastFitStep : fitStep;
        // The first step has no direction to keep, and the last must land on the object itself.
        args.momentum = args.round == 0 || isLast ? 0 : fitMomentum;
        run<math::amplitudeMisfit>(device_, window.size(), args, amplitude_, levels_, wave_);
        propagate(wave_, toObject, patch, misfit_);
        reduce<math::tallyMisfitSurround>(device_, patch.size(), {levels_, args.round + 1}, args, distances,
                                          misfit_, levels_);
        run<math::improveObject>(device_, patch.size(), args, distances, misfit_, levels_, object_, guess_);
        propagate(guess_, toSensor, Region::whole(window.size()), wave_);
    }
    run<math::subtractObject>(device_, window.size(), args, wave_, levels_, hologram);
}

void Remover::propagate(const Buffer<math::Complex>& source, const math::Transfer& transfer, Region region,
                        Buffer<math::Complex>& target) {
    const Size size{transfer.x.count, transfer.y.count};
    device_.transform(*source, true, size, *spectrum_.reserve(device_, size.area()));
    device_.refocus(*spectrum_, transfer, region, math::ProjectField,
                    *target.reserve(device_, region.size().area()));
}

} // namespace hololoupe
