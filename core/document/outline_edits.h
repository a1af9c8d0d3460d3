// Mending the outline of a clean by hand. A disk or a stroke becomes an outline when it is mended.
#pragma once

#include "core/recipe/clean.h"

#include <span>

namespace hololoupe {

/// The clean with all that a brush covers. What lies apart from it is joined to it by a thin line.
Clean withAdded(const Clean& clean, const Clean& brush);
/// What a brush leaves of the clean: nothing, or one piece, or several.
std::vector<Clean> withErased(const Clean& clean, const Clean& brush);
/// The pieces on each side of a line.
std::vector<Clean> splitAlong(const Clean& clean, const std::vector<Point>& line);
/// One clean for all of them, with the depth and the kind of the largest.
Clean merged(std::span<const Clean> cleans);

/// True if each lies beside another in its frame, as the pieces of one object do.
bool canMerge(std::span<const Clean> cleans);

} // namespace hololoupe
