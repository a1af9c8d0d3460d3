#include "core/engine/objects/tracer.h"

#include <functional>

namespace hololoupe {
namespace {

/// In the pixels of the level that is looked at.
constexpr int lookMargin = 16;
constexpr int mostGrowths = 5;
/// Prominences of a focus: below the first a blob has none, the second is worth keeping where a wider search
/// finds no better, and the third shows that a body is thin after all.
constexpr float leastProminence = 1.1f, fairProminence = 1.35f, thinProminence = 1.45f;

Region boundsOf(const Mask& mask) {
    std::vector<Point> ends;
    for (const Mask& blob : blobsOf(mask))
        ends.insert(ends.end(),
                    {{blob.region.x + 1.0, blob.region.y + 1.0},
                     {blob.region.x + blob.region.width - 2.0, blob.region.y + blob.region.height - 2.0}});
    return ends.empty() ? Region{} : hololoupe::boundsOf(ends);
}

Twin twinOf(const Body& body) {
    return body.wave.values.empty() ? Twin::Present : Twin::Removed;
}

} // namespace

/// The box grows for as long as the blob reaches its edge.
Tracer::Look Tracer::lookAt(const Body& body, int level) {
    const Outline outline = scaledBy(body.outline, 1 / pixelsOf(level));
    const WavePatch own = refined(body.wave, body.level - level);
    const Region limits = Region::whole(scene_.levels().sizeOf(level)).grown(lookMargin);
    Region box = boundsOf(outline).grown(lookMargin).intersected(limits);
    for (int growth = 0;; ++growth) {
        const RingWindow window(scene_.levels(), level, box, body.z);
        const Block misfit = propagator_.send(scene_.misfitOn(level), window.whole(), window.toPlane(body.z),
                                              box, scene_.gainAt(body.z));
        Look look{level, body.z, downloadPatch(device_, misfit.values, box)};
        look.wave = mapped(std::plus(), look.wave, own.over(box));
        look.isThick = body.isThick;
        look.silhouette = silhouetteIn(look.wave, coverOf(outline, box), twinOf(body));
        const Region blob = boundsOf(look.silhouette.blob),
                     needed = blob.grown(lookMargin / 4).intersected(limits);
        if (blob.empty() || needed.intersected(box) == needed || growth == mostGrowths)
            return look;
        box = box.united(blob.grown(std::max({lookMargin, blob.width / 2, blob.height / 2})))
                  .intersected(limits);
    }
}

Tracer::Look Tracer::focusedOn(const Body& body, int level, DepthRange range) {
    Look look = lookAt(body, level);
    Silhouette& seen = look.silhouette;
    if (countOf(seen.blob) == 0)
        return look;
    if (range.from < range.to) {
        const std::optional<Sharpness::Peak> peak = sharpness_.peakNear(look.wave, seen.blob, level, look.z);
        look.prominence = peak ? peak->prominence : 1;
        look.isThick &= look.prominence < thinProminence;
        // A large body that has been fitted stays in its plane if it has no sharper one.
        if (!peak && !(isStrong(seen) && !isSpeck(seen) && twinOf(body) == Twin::Removed))
            return look;
        if (peak && !look.isThick) {
            const double sharpest = body.z + peak->defocus;
            look.z = std::clamp(sharpest, range.from, range.to);
            look.wave = sharpness_.defocused(look.z - body.z);
            seen = silhouetteIn(look.wave, seen.blob, twinOf(body));
            // On a level that is too coarse for its fringes, any patch of them is sharp at the sensor.
            if (std::abs(sharpest - look.z) > 2 * scene_.levels().focalStep(level, body.z) ||
                (scene_.isAtSensor(look.z) && level > scene_.levels().base()))
                return look;
        }
    }
    look.isInFocus = true;
    look.evidence = evidenceOf(seen, look.prominence, scene_.isAtSensor(look.z));
    return look;
}

std::vector<Body> Tracer::bodiesIn(const Look& look, const Body& before) {
    const Silhouette& seen = look.silhouette;
    std::vector<Body> bodies;
    for (const Outline& outline : outlinesOf(seen.blob, seen.excess, look.level))
        bodies.push_back({scaledBy(outline, pixelsOf(look.level)), look.z, before.level, before.wave,
                          seen.contrast, seen.clutter, look.isThick});
    // The crumbs around a body are found again in the next sweep, if they are objects of their own.
    double largest = 0;
    for (const Body& body : bodies)
        largest = std::max(largest, areaOf(body.outline));
    std::erase_if(bodies, [&](const Body& body) { return areaOf(body.outline) < 0.05 * largest; });
    // Several objects in one shadow each find their own depth.
    for (Body& body : bodies)
        body.isThick &= bodies.size() < 3;
    return bodies;
}

int Tracer::levelToLookAt(const Body& body) const {
    const Levels& levels = scene_.levels();
    return std::min(std::max({body.level - 1, levels.base(), levels.forDetail(body.z)}), body.level);
}

Body Tracer::sproutAt(const Seed& seed) const {
    const int level = scene_.levels().forFitting(seed.z);
    return {circleAround(seed.place, 2 * pixelsOf(level)), seed.z, level};
}

Tracer::Discovery Tracer::discover(const Seed& seed, DepthRange range) {
    const auto discoveryIn = [](const Look& look, const Body& sprout) {
        const bool isObject = look.evidence >= Evidence::Likely && look.prominence >= leastProminence;
        return Discovery{isObject ? bodiesIn(look, sprout) : std::vector<Body>(),
                         isObject && look.evidence == Evidence::Sure};
    };
    const Body sprout = sproutAt(seed);
    const Look look = focusedOn(sprout, levelToLookAt(sprout), range);
    Discovery found = discoveryIn(look, sprout);
    // A large object's twin softens its rim. It is sure all the same if its sharpest edge has a clear focus.
    constexpr float clearProminence = 1.8f;
    found.isSure |= !found.bodies.empty() && !isSpeck(look.silhouette) && look.prominence > clearProminence;
    const std::vector<Mask> blobs = blobsOf(look.silhouette.blob);
    if (found.isSure || range.from == range.to || blobs.empty() ||
        look.silhouette.contrast < 1.5 * look.silhouette.clutter)
        return found;
    const Outline outline = scaledBy(outlineOf(std::ranges::max(blobs, {}, countOf)), pixelsOf(look.level));
    if (const std::optional<Seed> better = sharpness_.sharpestAround(outline, look.z, range)) {
        const Body second = sproutAt(*better);
        const Look there = focusedOn(second, levelToLookAt(second), range);
        if (Discovery other = discoveryIn(there, second);
            !other.bodies.empty() && (found.bodies.empty() || there.prominence > look.prominence))
            return other;
    }
    return look.prominence > fairProminence ? found : Discovery();
}

std::vector<Body> Tracer::discoverFaint(const Seed& seed, DepthRange range) {
    const Body sprout = sproutAt(seed);
    const Look look = focusedOn(sprout, sprout.level, range);
    return look.evidence >= Evidence::Faint && isSpeck(look.silhouette) ? bodiesIn(look, sprout)
                                                                        : std::vector<Body>();
}

std::vector<Body> Tracer::retrace(const Body& body, DepthRange range) {
    const Look look = focusedOn(body, levelToLookAt(body), range);
    return look.evidence >= Evidence::Likely ? bodiesIn(look, body) : std::vector<Body>();
}

std::vector<Body> Tracer::finish(const Body& body, DepthRange range) {
    constexpr float leastContrastInNoise = 5;
    Body detailed = body;
    detailed.level = std::min(scene_.levels().forDetail(body.z), body.level);
    const Look look = focusedOn(body, detailed.level, range);
    detailed.wave = look.wave;
    // A faint body may be lost in the noise of a fine level, and then stays as it was.
    const bool isClear =
        look.isInFocus && look.silhouette.contrast > leastContrastInNoise * look.silhouette.clutter;
    return isClear ? bodiesIn(look, detailed) : std::vector{body};
}

} // namespace hololoupe
