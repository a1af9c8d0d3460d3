// What becomes of bodies that lie on each other or touch.
#pragma once

#include "core/engine/objects/body.h"
#include "core/engine/objects/pyramid.h"

#include <span>

namespace hololoupe {

/// True where something at this place and depth could not be told from the body's own light. The margin is in
/// the frame's pixels.
bool hides(const Body& body, Point place, double z, const Levels& levels, double margin);

/// Joins the bodies that are parts of one object, and drops those that a larger one hides.
std::vector<Body> reconciled(std::vector<Body> bodies, const Levels& levels);

/// No wave is fitted where the penalty is this high.
inline constexpr float outsidePenalty = 1e9f;

/// For each body, on its level: how much a faint wave is shrunk at each pixel. That is little inside the
/// outline and more in a margin, into which the body can grow. Neighbours share the room between them, since
/// a fit swings where two bodies explain the same light.
std::vector<Raster<float>> penaltiesOf(std::span<const Body> bodies, const Levels& levels);

} // namespace hololoupe
