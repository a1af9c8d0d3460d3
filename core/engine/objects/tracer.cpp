#include "core/engine/objects/tracer.h"

#include "kernels/api/launch.h"

#include <functional>
#include <iterator>
#include <utility>

namespace hololoupe {
namespace {

/// In the pixels of the level that is looked at.
constexpr int lookMargin = 16;

constexpr int mostGrowths = 5;
/// A scan takes this many planes on each side, and moves on at most this often.
constexpr int scanReach = 3, mostScans = 4;
/// Speckle passes this many times its median modulus in one pixel of a thousand.
constexpr float leastContrastInClutter = 3.2f;
/// No camera is quieter, and a simulation's rounding errors are not objects.
constexpr float leastContrast = 0.01f;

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

struct Peak {
    std::size_t index = 0;
    double height = 0; ///< Above the curve on both of its sides. It is 0 where no peak is clear.
};

Peak clearestPeakOf(const std::vector<double>& curve) {
    constexpr std::ptrdiff_t reach = 6;
    Peak clearest;
    for (auto peak = curve.begin() + 1; peak < curve.end() - 1; ++peak) {
        const auto first = peak - std::min(reach, peak - curve.begin()),
                   end = peak + std::min(reach + 1, curve.end() - peak);
        const double valley = std::max(*std::min_element(first, peak), *std::min_element(peak + 1, end));
        if (*peak - valley > clearest.height && *peak > TUNE("WP", 1.25) * valley &&
            *peak >= std::max(peak[-1], peak[1]))
            clearest = {static_cast<std::size_t>(peak - curve.begin()), *peak - valley};
    }
    return clearest;
}

/// Where a scattered wave is strong, and takes light away more than it adds.
Point dimmestPlaceIn(const WavePatch& wave, const Mask& allowed) {
    const Raster<float> dimming = mapped(
        std::multiplies(), allowed,
        blurred(mapped([](std::complex<float> value) { return std::sqrt(std::norm(value)) - value.real(); },
                       wave),
                1.5));
    const auto index = static_cast<int>(std::ranges::max_element(dimming.values) - dimming.values.begin());
    const auto [row, column] = std::div(index, wave.region.width);
    return {1.0 * wave.region.x + column, 1.0 * wave.region.y + row};
}

/// Where the parabola through three equally spaced values has its peak, in steps from the middle one.
double peakBetween(double before, double middle, double after) {
    const double bend = 2 * middle - before - after;
    return bend > 0 ? (after - before) / (2 * bend) : 0;
}

} // namespace

float leastRadiusOn(int level) {
    return std::max(2.5f, 7 / static_cast<float>(pixelsOf(level)));
}

/// The box grows for as long as the blob reaches its edge.
Tracer::Look Tracer::lookAt(const Body& body, int level) {
    const Outline outline = scaledBy(body.outline, 1 / pixelsOf(level));
    const WavePatch own = refined(body.wave, body.level - level);
    const Region limits = Region::whole(scene_.levels().sizeOf(level)).grown(lookMargin);
    Region box = boundsOf(outline).grown(lookMargin).intersected(limits);
    for (int growth = 0;; ++growth) {
        const RingWindow window(scene_.levels(), level, box, body.z);
        propagator_.load(scene_.misfitOn(level), window.whole(), scene_.gainAt(body.z));
        Look look{level, body.z,
                  downloadPatch(device_, propagator_.in(window.toPlane(body.z), box).values, box)};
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

void Tracer::choose(const Mask& pixels) {
    const std::vector<float> weights(pixels.values.begin(), pixels.values.end());
    chosen_.upload(device_, weights.data(), weights.size());
}

std::optional<Seed> Tracer::scanAround(const Look& look, DepthRange range) {
    const Levels& levels = scene_.levels();
    const std::vector<Mask> blobs = blobsOf(look.silhouette.blob);
    const Outline rim = scaledBy(outlineOf(std::ranges::max(blobs, {}, countOf)), pixelsOf(look.level));
    std::optional<Seed> best;
    double clearest = 0;
    for (auto [level, depths] : levels.planesIn(range)) {
        // A peak at the end of a level's planes shows only with some more beyond it.
        for (int more = 0; more < 2; ++more) {
            depths.insert(depths.begin(), depths.front() - 2 * levels.focalStep(level, depths.front()));
            depths.push_back(depths.back() + 2 * levels.focalStep(level, depths.back()));
        }
        std::erase_if(depths, [&](double z) {
            return scene_.isAtSensor(z) || (scene_.gainAt(z) > 1 && z * (range.from + range.to) < 0);
        });
        const Outline outline = scaledBy(rim, 1 / pixelsOf(level));
        const double reach = std::max(levels.firstRing(look.z) / pixelsOf(level), 6.0);
        const Region rated = boundsOf(outline).grown(static_cast<int>(1.5 * reach)), box = rated.grown(1);
        if (depths.size() < 3)
            continue;
        const Raster<float> away = distancesTo(coverOf(outline, box));
        const Mask near = mapped([&](float distance) { return distance < 1.5 * reach; }, away).over(rated);
        const RingWindow window(levels, level, box, std::max(-depths.front(), depths.back()));
        propagator_.load(scene_.misfitOn(level), window.whole());
        propagator_.smooth(0.5f);
        const Peak peak = clearestPeakOf(sparsenessIn(window, near, depths));
        if (peak.height <= clearest)
            continue;
        clearest = peak.height;
        const double z = depths[peak.index];
        const WavePatch plane = downloadPatch(device_, propagator_.in(window.toPlane(z), box).values, box);
        const Point place =
            dimmestPlaceIn(plane, mapped([&](float distance) { return distance < reach; }, away));
        best = {{place.x * pixelsOf(level), place.y * pixelsOf(level)}, std::clamp(z, range.from, range.to)};
    }
    return best;
}

std::vector<double> Tracer::sparsenessIn(const RingWindow& window, const Mask& rated,
                                         const std::vector<double>& depths) {
    choose(rated);
    scores_.reserve(device_, depths.size());
    for (int plane = 0; plane < std::ssize(depths); ++plane)
        reduce<math::tallyOwnEdges>(device_, rated.region.size(), {scores_, plane},
                                    math::EdgeArgs{rated.region.width}, chosen_,
                                    propagator_.in(window.toPlane(depths[plane]), window.box()).values);
    const auto pixels = static_cast<double>(countOf(rated));
    std::vector<double> curve;
    for (const math::Tally& sums : scores_.download(device_, depths.size()))
        curve.push_back(pixels * sums.first / (sums.weight * sums.weight + 1e-30) - 1);
    return curve;
}

bool Tracer::focus(Look& look, Twin twin, DepthRange range) {
    if (const bool isEmpty = countOf(look.silhouette.blob) == 0; isEmpty || range.from == range.to)
        return !isEmpty;
    const Region box = look.wave.region, rated = box.grown(-1);
    const Region window{box.x, box.y, windowLength(std::max(box.width, box.height)),
                        windowLength(std::max(box.width, box.height))};
    choose(widened(look.silhouette.blob, 3.5 * scene_.levels().blurOn(look.level, look.z)).over(rated));
    uploadPatch(device_, look.wave, patch_);
    propagator_.load({patch_, box}, window);
    const Optics optics = scene_.levels().opticsOf(look.level).inPlaneWave();
    const auto defocused = [&](double by) {
        return propagator_.in(transferTo(Grid::periodic(window.size()), optics, by), box);
    };

    // Gives the sharpest plane near a defocus, which is nothing if that is the scan's first or last.
    const auto scan = [&](double& middle, double step) -> std::optional<float> {
        constexpr int planes = 2 * scanReach + 1;
        scores_.reserve(device_, planes);
        for (int plane = 0; plane < planes; ++plane)
            reduce<math::tallyOwnEdges>(device_, rated.size(), {scores_, plane}, math::EdgeArgs{rated.width},
                                        chosen_, defocused(middle + (plane - scanReach) * step).values);
        const std::vector<math::Tally> scores = scores_.download(device_, planes);
        const auto best = std::ranges::max_element(scores, {}, &math::Tally::second);
        middle += static_cast<double>(best - scores.begin() - scanReach) * step;
        if (best == scores.begin() || best == scores.end() - 1)
            return std::nullopt;
        const auto logOf = [](const math::Tally& score) { return std::log(score.second + 1e-30); };
        middle += step * peakBetween(logOf(best[-1]), logOf(*best), logOf(best[1]));
        return 2 * best->second / (scores.front().second + scores.back().second + 1e-30f);
    };
    const double step = scene_.levels().focalStep(look.level, look.z) * TUNE("STEP", 0.75);
    double defocus = 0;
    std::optional<float> prominence;
    for (int count = 0; count < mostScans && !prominence; ++count)
        prominence = scan(defocus, step);
    look.prominence = prominence.value_or(1);
    const bool isLarge = isStrong(look.silhouette) && !isSpeck(look.silhouette);
    look.isThick &= look.prominence < TUNE("THIN", 1.45);
    if (!prominence && !(isLarge && twin == Twin::Removed))
        return false;
    if (look.isThick || !prominence)
        return true;
    const double sharpest = look.z + defocus, z = std::clamp(sharpest, range.from, range.to);
    look.wave = downloadPatch(device_, defocused(z - std::exchange(look.z, z)).values, box);
    look.silhouette = silhouetteIn(look.wave, look.silhouette.blob, twin);
    return std::abs(sharpest - z) < 3 * step;
}

std::vector<Body> Tracer::bodiesIn(const Look& look, const Body& before) {
    const Silhouette& seen = look.silhouette;
    std::vector<Body> bodies;
    for (const Outline& outline : outlinesOf(seen.blob, seen.excess, leastRadiusOn(look.level)))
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

/// An object that takes much of the light is believed sooner than a faint one: it may be thick, and then has
/// no sharp focus, and its own twin is clutter.
bool Tracer::showsObject(const Look& look) const {
    const Silhouette& seen = look.silhouette;
    if (getenv("LOG") && atoi(getenv("LOG")) > 1) {
        auto c = boundsOf(seen.blob);
        auto& s = seen;
        fprintf(stderr, "    %d %d z %.1f L%d area %zu c %.2f c/n %.1f rim %.2f prom %.1f\n",
                (c.x + c.width / 2) << look.level, (c.y + c.height / 2) << look.level, look.z * 1e6,
                look.level, countOf(s.blob), s.contrast, s.contrast / s.clutter, s.rimStep / s.contrast,
                look.prominence);
    }
    if (seen.contrast < leastContrast || seen.rimStep < TUNE("RIM", 0.3) * seen.contrast)
        return false;
    const float standingOut = seen.contrast / seen.clutter;
    if (scene_.isAtSensor(look.z))
        return (isSpeck(seen) || isStrong(seen)) && standingOut > leastContrastInClutter &&
               look.prominence > 1.3f && seen.rimStep > 0.6f * seen.contrast;
    if (isStrong(seen))
        return standingOut > 2.2f;
    if (isSpeck(seen))
        return standingOut > TUNE("SCN", 5.5) ? look.prominence > 1.1f
                                              : standingOut > TUNE("SCN2", 4) && look.prominence > 1.35f;
    return standingOut > TUNE("BIGCN", 4.5) && look.prominence > 1.35f && seen.coherence > TUNE("COH", 0.5);
}

Tracer::Discovery Tracer::discover(const Seed& seed, DepthRange range) {
    Look look;
    const auto tryAt = [&](const Seed& start) -> Discovery {
        const Body sprout = sproutAt(start);
        look = lookAt(sprout, levelToLookAt(sprout));
        if (!focus(look, Twin::Present, range) || !showsObject(look) || look.prominence < 1.1f)
            return {};
        return {bodiesIn(look, sprout),
                look.silhouette.rimStep > 0.55f * look.silhouette.contrast &&
                    look.prominence >
                        (isSpeck(look.silhouette) && !isStrong(look.silhouette) ? 1.1 : TUNE("SURE", 1.6))};
    };
    Discovery found = tryAt(seed);
    const float prominence = look.prominence;
    if (found.isSure || range.from == range.to || countOf(look.silhouette.blob) == 0 ||
        look.silhouette.contrast < 1.5 * look.silhouette.clutter)
        return found;
    if (const std::optional<Seed> better = scanAround(look, range))
        if (Discovery other = tryAt(*better);
            !other.bodies.empty() && (found.bodies.empty() || look.prominence > prominence))
            return other;
    return prominence > TUNE("PROM", 1.35) ? found : Discovery();
}

Body Tracer::sproutAt(const Seed& seed) const {
    const int level = scene_.levels().forFitting(seed.z);
    return {circleAround(seed.place, 2 * pixelsOf(level)), seed.z, level};
}

std::vector<Body> Tracer::traceFaint(const Seed& seed, DepthRange range) {
    const Body sprout = sproutAt(seed);
    Look look = lookAt(sprout, sprout.level);
    const Silhouette& seen = look.silhouette;
    const bool isSharp = focus(look, Twin::Present, range);
    if (getenv("LOG"))
        fprintf(stderr, "faint %.0f %.0f %.1f sharp %d area %zu c %.3f c/n %.1f\n", seed.place.x,
                seed.place.y, look.z * 1e6, isSharp, countOf(seen.blob), seen.contrast,
                seen.contrast / seen.clutter);
    const bool isSeen = isSharp && isSpeck(seen) &&
                        seen.contrast > std::max(leastContrastInClutter * seen.clutter, leastContrast);
    return isSeen ? bodiesIn(look, sprout) : std::vector<Body>();
}

std::vector<Body> Tracer::trace(const Body& body, DepthRange range) {
    Look look = lookAt(body, levelToLookAt(body));
    return focus(look, twinOf(body), range) && showsObject(look) ? bodiesIn(look, body) : std::vector<Body>();
}

std::vector<Body> Tracer::finish(const Body& body, DepthRange range) {
    const int level = std::min(scene_.levels().forDetail(body.z), body.level);
    // A faint body may be lost in the noise of a fine level, and then stays as it was.
    Look look = lookAt(body, level);
    if (!focus(look, Twin::Removed, range) ||
        look.silhouette.contrast < TUNE("FCN", 5) * look.silhouette.clutter)
        return {body};
    Body detailed = body;
    detailed.level = level;
    detailed.wave = look.wave;
    return bodiesIn(look, detailed);
}

} // namespace hololoupe
