// Reads the depth of a thin specimen off the spectrum of an in-line hologram.
#pragma once

#include "core/analysis/focus/focus_candidate.h"

namespace hololoupe {

/// The waves of an object and of its twin interfere, and draw rings on the hologram's power spectrum whose
/// spacing depends only on the depth (the Thon rings of electron microscopy). They are the same for dark,
/// clear, dense and periodic objects, and no caustic imitates them. The result is empty unless the rings are
/// clear and their depth lies in `range`.
std::optional<FocusCandidate> focusBySpectralRings(const FocusSubject& subject, DepthRange range);

} // namespace hololoupe
