// A closer look at an in-line hologram, for the objects whose coarse detail peaks off their plane.
#pragma once

#include "core/analysis/focus/focus_candidate.h"

namespace hololoupe {

/// A near object lies on its own twin, and a dense specimen on the twins of all its parts. Only their finest
/// detail tells their plane, so this scores the root of the intensity with no smoothing. It returns `found`
/// for any other object, and where that detail has no peak.
FocusCandidate focusOnFinestDetail(const FocusSubject& subject, FocusCandidate found,
                                   const Progress& progress);

} // namespace hololoupe
