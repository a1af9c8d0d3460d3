// Finds the depth of an object. The sweep and its scores run on the engine's device.
#pragma once

#include "core/engine/engine.h"

namespace hololoupe {

enum class FocusMetric { Auto, Tenengrad, Tamura, Variance, Peak };
template <>
inline constexpr std::array namesOf<FocusMetric> = {"auto", "tenengrad", "tamura", "variance", "peak"};

struct FocusScore {
    double z = 0;
    double score = 0; ///< Larger is sharper.
};

struct Focus {
    double z = 0;
    bool atEdge = false; ///< The best value lies at an end of the range, so the focus may lie beyond.
    std::vector<FocusScore> curve;               ///< In rising z.
    double confidence = 0;                       ///< From 0 to 1. Below a half, nothing is clearly in focus.
    Warnings warnings;                           ///< `no-clear-focus`, `focus-at-edge` and `focus-too-near`.
    Propagator propagator = Propagator::Angular; ///< The recipe's, unless the recipe leaves it open.
    bool invertsPhase = false;                   ///< Likewise. The depth `z` holds for this sign.
    DepthRange range; ///< The recipe's range, or else the usual one, widened to hold the focus.
};

/// Searches for the plane in which a region is sharpest. The region is in the pixels of the recipe's
/// propagator, and the recipe's z plays no part.
Focus findFocus(Engine& engine, const Recording& recording, const Recipe& recipe, Region region,
                FocusMetric metric, const Progress& progress = {});

struct FoundObject {
    Point centre;
    double radius = 0; ///< Of a clean that covers it.
    Focus focus;
    Outline outline; ///< It is empty for a place in a tissue or a chart, which has none.
};

/// The clean that takes the object out, with its numbers rounded as a user would type them.
Clean cleanOf(const FoundObject& object, const Recipe& recipe);

/// The object whose rings are centred on a point of the picture. There is nothing where there is only noise.
std::optional<FoundObject> findObject(Engine& engine, const Recording& recording, const Recipe& recipe,
                                      Point near, const Progress& progress = {});

} // namespace hololoupe
