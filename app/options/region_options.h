#pragma once

#include "app/options/syntax.h"
#include "core/recipe/roi.h"

namespace hololoupe {

/// --roi, --ellipse, --polygon, --line and --regions, which add to `target` in the order in which they are
/// typed.
std::vector<Option> regionOptions(std::vector<Roi>& target);

/// The option that makes this region, and its value.
std::pair<std::string, std::string> optionFor(const Roi& region);

} // namespace hololoupe
