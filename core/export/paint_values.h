#pragma once

#include "core/base/bitmap.h"
#include "core/recipe/look.h"
#include "kernels/api/geometry.h"

namespace hololoupe {

/// One pixel for each value, coloured as the display colours it.
Bitmap paintValues(std::span<const float> values, Size size, const Look& look);

/// Grey levels from 0 at the low limit to 65535 at the high one. NaN becomes 0.
Bitmap paintDeepGrey(std::span<const float> values, Size size, Limits limits);

} // namespace hololoupe
