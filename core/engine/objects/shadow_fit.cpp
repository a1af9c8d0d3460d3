#include "core/engine/objects/shadow_fit.h"

#include "core/base/blobs.h"
#include "kernels/api/launch.h"

#include <utility>

namespace hololoupe {
namespace {

constexpr int trialRounds = 16;
constexpr float trialPenalty = 0.12f;
/// From one trial's depth to the next, as a ratio.
constexpr double trialStride = 1.5;
/// The radius of the first ring at the depths that are tried, as shares of the shadow's thickness.
constexpr double leastFirstRing = 0.04, greatestFirstRing = 0.9;

} // namespace

/// The region that is read grows for as long as the shadow reaches its edge.
std::optional<Outline> ShadowFit::shadowAt(Point place) {
    constexpr int shortestReach = 32, longestReach = 256, blurReach = 6;
    constexpr float leastDisturbance = 0.12f, edgeShare = 0.4f;
    constexpr double thinnest = 6;
    const Levels& levels = scene_.levels();
    const int level = std::min(levels.base() + 1, levels.coarsest());
    const Region frame = Region::whole(levels.sizeOf(level));
    const Outline spot = circleAround({place.x / pixelsOf(level), place.y / pixelsOf(level)}, 3);
    for (int reach = shortestReach;; reach *= 2) {
        const Region region = boundsOf(spot).grown(reach).intersected(frame);
        left_.setToZero(device_, region.size().area());
        addShared(device_, scene_.misfitOn(level), left_, region);
        const Raster<float> disturbance = blurred(moduliOf(downloadPatch(device_, left_, region)), 2);
        const Mask anchor = coverOf(spot, region);
        const float strongest = quantileIn(disturbance, anchor, 1);
        if (strongest < leastDisturbance)
            return std::nullopt;
        std::vector<Mask> blobs =
            blobsOf(mapped([&](float value) { return value > edgeShare * strongest; }, disturbance));
        std::erase_if(blobs, [&](const Mask& blob) { return !meet(blob, anchor); });
        const auto isCut = [&](const Mask& blob) {
            const Region needed = blob.region.grown(blurReach).intersected(frame);
            return needed.intersected(region) != needed;
        };
        if (reach < longestReach && std::ranges::any_of(blobs, isCut))
            continue;
        for (const Mask& blob : blobs)
            if (2 * std::ranges::max(depthsIn(blob).values) >= thinnest)
                return scaledBy(outlineOf(blob), pixelsOf(level));
        return std::nullopt;
    }
}

double ShadowFit::costAt(const RingWindow& window, int level, double z) {
    const Region box = window.box(), rings = window.rings();
    const Block misfit = scene_.misfitOn(level);
    const math::BlockArgs inRings{rings.y * misfit.region.width + rings.x, misfit.region.width, 0,
                                  rings.width};
    math::BodyArgs args{
        .width = box.width, .height = box.height, .step = 1.1f, .contrast = 1, .brightest = 1};
    for (Buffer<math::Complex>* wave : {&object_, &guess_, &change_})
        wave->setToZero(device_, box.size().area());
    left_.reserve(device_, rings.size().area());
    costs_.reserve(device_, 2);
    for (int round = 0;; ++round) {
        const Block cast = propagator_.send({guess_, box}, window.whole(), window.toSensor(z), rings);
        reduce<math::takeTrialMisfit>(device_, rings.size(), {costs_, 0}, inRings, misfit.values, cast.values,
                                      left_);
        if (round == trialRounds)
            break;
        args.momentum = round == 0 || round == trialRounds - 1 ? 0 : 0.75f;
        const Block missed = propagator_.send({left_, rings}, window.whole(), window.toPlane(z), box);
        run<math::improveBody>(device_, box.size(), args, penalties_, guess_, missed.values, object_,
                               change_);
        addShared(device_, {change_, box}, guess_, box);
    }
    reduce<math::tallyPenalty>(device_, box.size(), {costs_, 1}, args, object_);
    const std::vector<math::Tally> costs = costs_.download(device_, 2);
    return costs[0].weight / 2 + trialPenalty * costs[1].weight;
}

float ShadowFit::outlineSharpness(const RingWindow& window, double z) {
    const Region box = window.box(), rated = box.grown(-1);
    addShared(device_, propagator_.send({left_, window.rings()}, window.whole(), window.toPlane(z), box, 2),
              guess_, box);
    reduce<math::tallyDarkEdges>(device_, rated.size(), {costs_}, math::EdgeArgs{rated.width}, penalties_,
                                 guess_);
    return costs_.download(device_, 1).front().second;
}

std::optional<Body> ShadowFit::bodyBehind(const Outline& shadow, DepthRange range) {
    const Levels& levels = scene_.levels();
    const double side = range.to >= -range.from ? 1 : -1, thickness = calipersOf(shadow).width;
    const auto depthFor = [&](double ring) { return std::pow(ring * thickness / levels.firstRing(1), 2); };
    // The trials follow from the shadow alone, so that a user's range only leaves some of them out.
    double nearest = depthFor(leastFirstRing), farthest = depthFor(greatestFirstRing);
    const int level = levels.forFitting(std::sqrt(nearest * farthest));
    while (nearest * trialStride < std::min(side * range.from, side * range.to) / trialStride)
        nearest *= trialStride;
    farthest = std::min(farthest, std::max(side * range.from, side * range.to) * trialStride);
    if (farthest < nearest * trialStride * trialStride)
        return std::nullopt;
    const Region box = boundsOf(scaledBy(shadow, 1 / pixelsOf(level))).grown(4);
    const std::vector<float> penalties(box.size().area(), trialPenalty);
    penalties_.upload(device_, penalties.data(), penalties.size());
    const auto cost = [&](double z) { return costAt({levels, level, box, z}, level, side * z); };

    double best = nearest, lowest = HUGE_VAL;
    for (double z = nearest; z <= farthest; z *= trialStride)
        if (const double found = cost(z); std::exchange(lowest, std::min(found, lowest)) > found)
            best = z;
    if (best == nearest || best * trialStride > farthest)
        return std::nullopt;
    for (const double z : {best / std::sqrt(trialStride), best * std::sqrt(trialStride)})
        if (const double found = cost(z); std::exchange(lowest, std::min(found, lowest)) > found)
            best = z;
    // The valley is broad. Within it, the outline is sharp in one plane only.
    float sharpest = -1;
    const double valley = best;
    for (int step = -2; step <= 4; ++step) {
        const double z = valley * std::pow(1.06, step);
        cost(z);
        if (const float sharpness = outlineSharpness({levels, level, box, z}, side * z);
            sharpness > sharpest) {
            sharpest = sharpness;
            best = z;
        }
    }
    cost(best);
    Body body{.z = std::clamp(side * best, range.from, range.to),
              .level = level,
              .wave = downloadPatch(device_, object_, box),
              .isThick = true};
    const Raster<float> strength = blurred(moduliOf(body.wave), 1);
    const float peak = std::ranges::max(strength.values);
    const std::vector<Mask> blobs =
        blobsOf(mapped([&](float value) { return value > 0.3f * peak; }, strength));
    if (blobs.empty())
        return std::nullopt;
    body.outline = scaledBy(outlineOf(std::ranges::max(blobs, {}, countOf)), pixelsOf(level));
    body.contrast = 0.7f * peak;
    return body;
}

} // namespace hololoupe
