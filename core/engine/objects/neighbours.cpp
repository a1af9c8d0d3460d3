#include "core/engine/objects/neighbours.h"

#include "core/engine/objects/silhouette.h"

#include <functional>

namespace hololoupe {
namespace {

/// A body's light spreads by its own thickness over about this many times the square of that, in wavelengths.
constexpr double shadowLength = 3;
/// The parts of one organism lie this close in depth, as a share of it.
constexpr double bodyDepth = 0.08;

/// In the frame's pixels. It is the diameter of a disk, and twice the width of a fibre.
double thicknessOf(const Body& body) {
    return 4 * areaOf(body.outline) / perimeterOf(body.outline);
}

bool liesInShadowOf(const Body& body, double z, const Levels& levels) {
    const double thickness = thicknessOf(body) + 2 * pixelsOf(body.level);
    return std::pow(levels.firstRing(z - body.z), 2) < shadowLength * thickness * thickness;
}

/// The outline of both, if they touch along enough of their sides to be one object.
std::optional<Outline> joined(const Body& first, const Body& second, int level) {
    constexpr double widestGap = 1.5;
    const Outline one = scaledBy(first.outline, 1 / pixelsOf(level)),
                  other = scaledBy(second.outline, 1 / pixelsOf(level));
    const Region region = boundsOf(one).united(boundsOf(other)).grown(4);
    const Mask both = mapped(std::logical_or(), coverOf(one, region), coverOf(other, region));
    std::vector<Outline> outlines = outlinesOf(closed(both, widestGap), {}, level);
    if (outlines.size() != 1)
        return std::nullopt;
    return scaledBy(std::move(outlines.front()), pixelsOf(level));
}

/// Returns true if the smaller body is no longer needed.
bool absorbs(Body& larger, const Body& smaller, const Levels& levels) {
    const double apart = std::abs(larger.z - smaller.z);
    const auto hidden = std::ranges::count_if(smaller.outline, [&](Point corner) {
        return distanceToArea(larger.outline, corner) < pixelsOf(larger.level);
    });
    const bool isInShadow = liesInShadowOf(larger, smaller.z, levels);
    // Specks that lie close together are two objects more often than one.
    if (isInShadow && !(isSpeck(larger) && isSpeck(smaller)) &&
        apart < bodyDepth * std::abs(larger.z) + levels.focalStep(larger.level, larger.z)) {
        if (std::optional<Outline> both =
                joined(larger, smaller, std::max(larger.level - 1, levels.base()))) {
            larger.outline = std::move(*both);
            return true;
        }
    }
    return isInShadow &&
           (smaller.contrast < larger.contrast / 2 ? 6 : 2) * hidden > std::ssize(smaller.outline);
}

} // namespace

bool hides(const Body& body, Point place, double z, const Levels& levels, double margin) {
    return distanceToArea(body.outline, place) <= margin && liesInShadowOf(body, z, levels);
}

std::vector<Body> reconciled(std::vector<Body> bodies, const Levels& levels) {
    std::ranges::stable_sort(bodies, std::greater(), [](const Body& body) {
        return areaOf(body.outline) * body.contrast * body.contrast;
    });
    std::vector<Body> kept;
    std::vector<Region> reaches;
    for (Body& body : bodies) {
        const Region reach = boundsOf(body.outline).grown(2 << body.level);
        std::size_t owner = 0;
        while (owner < kept.size() &&
               (reaches[owner].intersected(reach).empty() || !absorbs(kept[owner], body, levels)))
            ++owner;
        if (owner < kept.size()) {
            reaches[owner] = reaches[owner].united(reach);
        } else {
            kept.push_back(std::move(body));
            reaches.push_back(reach);
        }
    }
    return kept;
}

std::vector<Raster<float>> penaltiesOf(std::span<const Body> bodies, const Levels& levels) {
    constexpr float insidePenalty = 0.07f, marginPenalty = 0.3f;
    const auto marginOf = [](const Body& body) {
        return static_cast<int>(std::clamp(2.5 + 0.15 * thicknessOf(body) / pixelsOf(body.level), 3.0, 8.0));
    };
    std::vector<Region> reaches;
    for (const Body& body : bodies)
        reaches.push_back(boundsOf(body.outline).grown(marginOf(body) << body.level));

    std::vector<Raster<float>> all;
    for (std::size_t index = 0; index < bodies.size(); ++index) {
        const Body& body = bodies[index];
        const double shrinking = 1 / pixelsOf(body.level);
        const int margin = marginOf(body);
        const Region box = boundsOf(scaledBy(body.outline, shrinking)).grown(margin);
        const auto distancesOf = [&](const Body& any) {
            return distancesTo(coverOf(scaledBy(any.outline, shrinking), box.grown(margin))).over(box);
        };
        const Raster<float> own = distancesOf(body);
        Raster<float> penalties = mapped(
            [&](float away) {
                return away <= 1                            ? insidePenalty
                       : away <= static_cast<float>(margin) ? marginPenalty
                                                            : outsidePenalty;
            },
            own);
        for (std::size_t other = 0; other < bodies.size(); ++other) {
            if (other == index || reaches[other].intersected(reaches[index]).empty() ||
                !(liesInShadowOf(body, bodies[other].z, levels) ||
                  liesInShadowOf(bodies[other], body.z, levels)))
                continue;
            const float handicap = other < index ? 0.01f : -0.01f;
            penalties =
                mapped([&](float penalty, float mine,
                           float theirs) { return mine + handicap < theirs ? penalty : outsidePenalty; },
                       penalties, own, distancesOf(bodies[other]));
        }
        all.push_back(std::move(penalties));
    }
    return all;
}

} // namespace hololoupe
