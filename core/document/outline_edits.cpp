#include "core/document/outline_edits.h"

#include "core/engine/clean_shape.h"

namespace hololoupe {
namespace {

/// In pixels. Smaller crumbs are what a brush leaves by accident.
constexpr std::size_t leastPieceArea = 12;

Clean withOutline(Clean clean, const Mask& blob) {
    // A disk already covers its object's blur, and needs no further margin.
    clean.radius = clean.outline.empty() ? 1 : clean.radius;
    clean.setOutline(outlineOf(blob));
    return clean;
}

Clean brushAlong(const std::vector<Point>& line, double radius) {
    return {.centre = line.front(), .radius = radius, .stroke = {line.begin() + 1, line.end()}};
}

} // namespace

Clean withAdded(const Clean& clean, const Clean& brush) {
    const Outline own = outlineOf(clean), other = outlineOf(brush);
    const Region region = boundsOf(own).united(boundsOf(other)).grown(3);
    const auto nearestOf = [](const Outline& corners, const Outline& target) {
        return std::ranges::min(corners, {}, [&](Point corner) { return distanceToArea(target, corner); });
    };
    const Mask bridge = maskOf(brushAlong({nearestOf(own, other), nearestOf(other, own)}, 1.5), region);
    Mask both = mapped(std::logical_or(), coverOf(own, region), coverOf(other, region));
    if (blobsOf(both).size() > 1)
        both = mapped(std::logical_or(), both, bridge);
    return withOutline(clean, std::ranges::max(blobsOf(both), {}, countOf));
}

std::vector<Clean> withErased(const Clean& clean, const Clean& brush) {
    const Outline own = outlineOf(clean);
    const Region region = boundsOf(own).grown(1);
    const Mask before = maskOf(own, region),
               after = mapped(std::logical_and(), before, inverted(maskOf(brush, region)));
    if (after.values == before.values)
        return {clean};
    std::vector<Clean> pieces;
    for (const Mask& blob : blobsOf(after))
        if (countOf(blob) >= leastPieceArea)
            pieces.push_back(withOutline(clean, blob));
    return pieces;
}

std::vector<Clean> splitAlong(const Clean& clean, const std::vector<Point>& line) {
    std::vector<Clean> pieces = withErased(clean, brushAlong(line, 0.8));
    return pieces.size() > 1 ? pieces : std::vector{clean};
}

bool canMerge(std::span<const Clean> cleans) {
    const auto isBeside = [](const Clean& one, const Clean& other) {
        return &one != &other && one.frame == other.frame &&
               !boundsOf(one, one.extent()).intersected(boundsOf(other, other.extent())).empty();
    };
    return !cleans.empty() && std::ranges::all_of(cleans, [&](const Clean& clean) {
        return !clean.findsOutline &&
               std::ranges::any_of(cleans, std::bind_front(isBeside, std::cref(clean)));
    });
}

Clean merged(std::span<const Clean> cleans) {
    const auto largest = std::ranges::max_element(cleans, {}, &Clean::extent);
    Clean all = *largest;
    for (const Clean& clean : cleans)
        if (&clean != &*largest)
            all = withAdded(all, clean);
    return all;
}

} // namespace hololoupe
