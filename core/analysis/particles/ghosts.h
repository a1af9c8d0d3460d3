#pragma once

#include "core/analysis/particles/scatterer.h"

namespace hololoupe {

/// A background that is averaged from the film holds a faint copy of every object at each place that it
/// visits, and dividing by it leaves that copy in all frames with the opposite sign. This takes those ghosts
/// out of a frame's bodies. `averagedFrames` is 0 for any other background, which leaves none.
void dropGhosts(std::vector<Scatterer>& bodies, int averagedFrames);

} // namespace hololoupe
