#pragma once

#include "core/engine/picture.h"
#include "core/recipe/roi.h"

namespace hololoupe {

/// The region of the bright or dark object at a pixel. It ends where the smoothed picture has fallen to this
/// share of the object's height over the background. Throws an Error where nothing stands out.
Roi wandRegion(const Picture& picture, Point point, double edgeShare = 0.15);

} // namespace hololoupe
