#pragma once

#include "core/base/warning.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// Each part of a valid recipe that is likely a slip, or has no effect on this input.
Warnings doubtsAbout(const Recipe& recipe, Size size, int frames);

/// Throws an Error for a wavelength that no camera with such pixels can record, such as 532 µm for 532 nm.
void requirePlausible(const Optics& optics);

} // namespace hololoupe
