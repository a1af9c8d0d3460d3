#include "core/analysis/focus/focus_candidate.h"

#include "core/base/length.h"
#include "core/recipe/depths.h"

#include <cmath>

namespace hololoupe {
namespace {

/// A range that the recipe does not give grows to twice the focus's depth, or as far as the search went.
DepthRange rangeHolding(const FocusCandidate& candidate, const Recipe& recipe, Size size) {
    DepthRange range = depthRangeOf(recipe, size);
    if (recipe.depthRange)
        return range;
    const double beyond = recipe.optics.trueDepth(2 * recipe.optics.planeWaveDepth(candidate.z));
    if (candidate.z > range.to)
        range.to = std::min(beyond, candidate.curve.back().z);
    if (candidate.z < range.from)
        range.from = std::max(beyond, candidate.curve.front().z);
    return range;
}

} // namespace

Focus focusFrom(const FocusCandidate& candidate, const Recipe& recipe, Size size) {
    const double odds = std::pow(candidate.significance / clearSignificance, 2);
    Focus focus{.z = candidate.z,
                .curve = candidate.curve,
                .confidence = odds / (1 + odds),
                .propagator = recipe.propagator,
                .invertsPhase = recipe.invertsPhase,
                .range = rangeHolding(candidate, recipe, size)};
    const auto [from, to] = focus.range;
    std::erase_if(focus.curve,
                  [&](FocusScore point) { return point.z < focus.range.from || point.z > focus.range.to; });

    const Optics& optics = recipe.optics;
    const double nearest = inseparableFields * depthOfField(optics);
    const bool isTooNear = recipe.kind().isInline && std::abs(optics.planeWaveDepth(focus.z)) < nearest;
    // Nothing lies beyond the sensor, and a range that was widened in vain has no better end to offer.
    focus.atEdge =
        candidate.atEdge && !(isTooNear && from <= 0) && (recipe.depthRange || candidate.isClear());

    const std::string range = fmt::format("from {} to {}", formatLength(from), formatLength(to));
    if (!candidate.isClear())
        focus.warnings.push_back(
            {"no-clear-focus",
             fmt::format("Nothing comes to a clear focus {}, so the depth that was found may mean nothing.",
                         range)});
    if (focus.atEdge)
        focus.warnings.push_back(
            {"focus-at-edge", fmt::format("An end of the range {} is about as sharp as any plane in it, so "
                                          "the focus may lie beyond.",
                                          range)});
    if (isTooNear && candidate.isClear())
        focus.warnings.push_back(
            {"focus-too-near",
             fmt::format("The sharpest plane lies within {} of the hologram, which is too near to tell its "
                         "depth. It may also show dirt on the sensor.",
                         formatLength(optics.trueDepth(nearest), 2))});
    return focus;
}

} // namespace hololoupe
