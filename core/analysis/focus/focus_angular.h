// The search through the planes of the angular spectrum, for objects no larger than the sensor.
#pragma once

#include "core/analysis/focus/focus_candidate.h"

namespace hololoupe {

/// Looks with fine and with binned pixels, and beyond the usual range where the recipe gives none.
FocusCandidate focusInAngularPlanes(const FocusSubject& subject, FocusMetric metric,
                                    const Progress& progress);

/// The roughness of a wave that may hold speckle, of one that probably does, and of one that is all speckle.
/// The last is that of a sideband which speckle fills to a radius of about 0.08 cycles a pixel.
inline constexpr double faintRoughness = 0.005, likelyRoughness = 0.04, speckleRoughness = 0.15;

/// The mean squared slope of a complex wave's modulus between pixels two apart, over the wave's mean power.
/// Speckle has much of it, and the wave of a smooth object little.
double roughnessOf(Device& device, const Wave& wave);

} // namespace hololoupe
