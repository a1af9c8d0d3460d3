// Judges the planes of the angular spectrum, at one size of pixel and over the recipe's range.
#pragma once

#include "core/analysis/focus/focus_candidate.h"

namespace hololoupe {

/// Binned pixels have a long depth of field, so the planes near an in-line hologram are left to the fine
/// ones.
enum class FocusPixels { Fine, Binned };

/// Finds the plane in which a complex wave's modulus is most even, if one stands out. A clear object all but
/// vanishes from the modulus in its own plane, while its sharpest edges may lie in its caustic.
std::optional<FocusCandidate> focusOnClearObject(const FocusSubject& subject, const Progress& progress);

/// Finds the sharpest edges or, where none stand out, the plane in which a dense specimen is thinnest.
FocusCandidate focusOnEdgesOrTexture(const FocusSubject& subject, FocusPixels pixels,
                                     const Progress& progress);

/// Finds the highest peak of a metric other than Auto.
FocusCandidate focusByNamedMetric(const FocusSubject& subject, FocusMetric metric, const Progress& progress);

} // namespace hololoupe
