#include "core/engine/remover.h"

#include "core/base/image.h"
#include "core/base/raster.h"
#include "kernels/api/launch.h"
#include <utility>

namespace hololoupe {
namespace {

/// Half of a misfit goes to the twin, so steps overshoot. Where the twin lies on its object, overshooting
/// makes the fit swing, and a plain last step settles that.
struct Schedule {
    int mostRounds;
    float step, lastStep, momentum;
};
constexpr Schedule clearOfTwin{3, 1.9f, 1.7f, 0}, onTwin{8, 1.5f, 1, 0.4f}, largeOnTwin{40, 1.2f, 1, 0.8f};

/// `overlap` is the clean's extent over the radius of its first ring. A disk holds much besides its object,
/// and many rounds would fit the neighbours into that.
int roundsFor(double overlap, bool hasOutline) {
    return static_cast<int>(
        std::clamp<double>(10 * overlap * overlap + 1, 2, (hasOutline ? largeOnTwin : onTwin).mostRounds));
}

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

/// The radius of the first ring of a point at the clean's depth, in pixels.
double firstRingOf(const Clean& clean, const Optics& optics) {
    return std::sqrt(optics.mediumWavelength() * std::abs(optics.planeWaveDepth(clean.z))) / optics.pitch();
}

/// The finest fringes are those of the steepest rays that reach the frame. Dust on the sensor has finer
/// detail still.
int levelFor(const Clean& clean, const Optics& optics, Size size) {
    constexpr double steepestSine = 0.9, leastExtent = 4;
    const double farthest = std::max({clean.centre.x, clean.centre.y, size.width - clean.centre.x,
                                      size.height - clean.centre.y}) +
                            clean.extent();
    const double finest = std::max(
        optics.mediumWavelength() / (2 * steepestSine * std::max(optics.pitch(), optics.pitchY())),
        std::pow(firstRingOf(clean, optics), 2) / (2.5 * farthest * std::max(optics.pixelAspect(), 1.0)));
    const double coarsest =
        std::min({finest, clean.extent() / leastExtent, std::min(size.width, size.height) / 64.0});
    return firstRingOf(clean, optics) < 4 * finest || coarsest < 2 ? 0
                                                                   : static_cast<int>(std::log2(coarsest));
}

Region inWindow(const RemovalSite& site, Region region) {
    return {region.x - site.window.x, region.y - site.window.y, region.width, region.height};
}

int positiveRemainder(int value, int period) {
    return (value % period + period) % period;
}

} // namespace

std::optional<RemovalSite> siteOf(const Clean& fine, const Optics& fineOptics, Pad pad, Size fineSize) {
    const bool periodic = pad == Pad::None;
    const int level = periodic ? 0 : levelFor(fine, fineOptics, fineSize), factor = 1 << level;
    const Size size = halved(fineSize, level);
    Optics optics = fineOptics;
    optics.magnification /= factor;
    Clean clean = fine;
    clean.radius /= factor;
    clean.movePoints([=](Point point) { return Point{point.x / factor, point.y / factor}; });

    // A tight outline must blend with the light just around it, where a disk has room to fade out.
    const double surround = std::min((fine.outline.empty() ? 5 : 0.25) * fine.extent() + 16, 128.0) / factor;
    const double reach = std::min(fittedReach(fineOptics, clean.z) / factor, optics.ringReach(clean.z, 0.95));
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
    const Region recorded = level == 0 ? Region::whole(size) : window.intersected(Region::whole(size));
    if (recorded.empty())
        return std::nullopt;

    const Region patch = boundsOf(clean, surround).intersected(window);
    const Grid grid{window.size(), window.size(), {across.longestShift, down.longestShift}};
    const double overlap = clean.extent() / std::max(firstRingOf(clean, optics), 1.0);
    return RemovalSite{level,
                       clean,
                       window,
                       patch,
                       boundsOf(clean, 0).intersected(window),
                       {enlarged(recorded, factor).intersected(Region::whole(fineSize)), fineSize.width, 1},
                       clean.z == 0 ? identityTransfer(grid) : transferTo(grid, optics, clean.z),
                       clean.z == 0 ? identityTransfer(grid) : transferFrom(grid, optics, clean.z),
                       {.shape = {static_cast<float>(clean.radius), static_cast<float>(surround)},
                        .frameWidth = recorded.width,
                        .frameHeight = recorded.height,
                        .periodic = periodic,
                        .left = periodic ? positiveRemainder(window.x, size.width) : window.x - recorded.x,
                        .top = periodic ? positiveRemainder(window.y, size.height) : window.y - recorded.y,
                        .width = window.width,
                        .patchLeft = patch.x - window.x,
                        .patchTop = patch.y - window.y,
                        .patchWidth = patch.width,
                        .caution = clean.outline.empty() ? 2 : 0.3f},
                       roundsFor(overlap, !clean.outline.empty())};
}

ObjectWave Remover::fit(const RemovalSite& site, const Buffer<float>& hologram) {
    const Size window = site.window.size();
    const Region patch = inWindow(site, site.patch), shape = inWindow(site, site.shape);
    const int startOfShape = (shape.y - patch.y) * patch.width + shape.x - patch.x;
    const Buffer<float>& distances = distances_.update(device_, site.clean, site.patch);
    ObjectWave fitted;
    Buffer<math::Tally>& levels = fitted.levels.reserve(device_, site.rounds + 1);
    amplitude_.reserve(device_, window.area());
    wave_.reserve(device_, window.area());
    for (Buffer<math::Complex>* buffer : {&guess_, &misfit_, &object_})
        buffer->reserve(device_, patch.size().area());

    math::RemoveArgs args = site.args;
    if (site.level > 0)
        resampler_.halve(*hologram, site.recorded,
                         *coarse_.reserve(device_, Size{args.frameWidth, args.frameHeight}.area()),
                         site.level);
    run<math::gatherAmplitude>(device_, window, args, site.level > 0 ? coarse_ : hologram, amplitude_);
    reduce<math::tallyAmplitude>(device_, patch.size(), {levels, 0}, args, distances, amplitude_);
    const Schedule schedule = site.rounds <= clearOfTwin.mostRounds ? clearOfTwin
                              : site.rounds <= onTwin.mostRounds    ? onTwin
                                                                    : largeOnTwin;
    for (; args.round < site.rounds; ++args.round) {
        const bool isLast = args.round == site.rounds - 1;
        args.step = isLast ? schedule.lastStep : schedule.step;
        // The first step has no direction to keep, and the last must land on the object itself.
        args.momentum = args.round == 0 || isLast ? 0 : schedule.momentum;
        if (args.round > 0)
            device_.propagate({*guess_, shape, startOfShape, patch.width}, site.toSensor,
                              Region::whole(window), *wave_);
        run<math::amplitudeMisfit>(device_, window, args, amplitude_, levels, wave_);
        device_.propagate({*wave_, Region::whole(window)}, site.toObject, patch, *misfit_);
        reduce<math::tallyMisfitSurround>(device_, patch.size(), {levels, args.round + 1}, args, distances,
                                          misfit_, levels);
        run<math::improveObject>(device_, patch.size(), args, distances, misfit_, levels, object_, guess_);
    }
    run<math::project>(device_, shape.size(),
                       math::ProjectArgs{patch.width, shape.x - patch.x, shape.y - patch.y, shape.width, 1,
                                         math::ProjectField},
                       recast<float>(std::as_const(guess_)),
                       recast<float>(fitted.values.reserve(device_, shape.size().area())));
    return fitted;
}

void Remover::subtract(const RemovalSite& site, const ObjectWave& object, Buffer<float>& hologram) {
    const Size window = site.window.size();
    device_.propagate({*object.values, inWindow(site, site.shape)}, site.toSensor, Region::whole(window),
                      *wave_.reserve(device_, window.area()));
    math::RemoveArgs args = site.args;
    args.round = site.rounds;
    if (site.level == 0)
        return run<math::subtractObject>(device_, window, args, wave_, object.levels, hologram);
    coarse_.setToZero(device_, Size{args.frameWidth, args.frameHeight}.area());
    run<math::subtractObject>(device_, window, args, wave_, object.levels, coarse_);
    resampler_.enlarge(*coarse_, site.recorded, *hologram, Resampler::Target::Add, site.level);
}

} // namespace hololoupe
