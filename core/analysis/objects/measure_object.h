#pragma once

#include "core/base/table.h"
#include "core/engine/objects/outlined_object.h"
#include "core/recipe/measured_object.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// `size` is the frame's. The numbers of the frame and of the object are left at 0.
MeasuredObject measureObject(const OutlinedObject& object, const Recipe& recipe, Size size);

/// One row for each. The optical volume and the dry mass are there only for a kind that records the phase.
Table tableOf(std::span<const MeasuredObject> objects, const Recipe& recipe);

/// In cubic metres: the part of the sample that the recipe's crop and this range of depths enclose.
double volumeOf(const Recipe& recipe, Size size, DepthRange range);

} // namespace hololoupe
