// The search through the planes of the Fresnel transform, for rough objects and those larger than the sensor.
#pragma once

#include "core/analysis/focus/focus_candidate.h"

namespace hololoupe {

/// The region is in the pixels of a Fresnel plane. The result is empty where the whole of the recipe's range
/// is too near for that transform.
std::optional<FocusCandidate> focusInFresnelPlanes(const FocusSubject& subject, FocusMetric metric,
                                                   const Progress& progress);

/// How sharp the outline of a rough object is in the Fresnel plane z.
double speckledSharpnessAt(const FocusSubject& subject, double z);

} // namespace hololoupe
