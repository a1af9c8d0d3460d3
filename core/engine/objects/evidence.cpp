#include "core/engine/objects/evidence.h"

namespace hololoupe {
namespace {

/// No camera is quieter, and a simulation's rounding errors are not objects.
constexpr float leastContrast = 0.01f;
/// The step across the rim, as a share of the contrast. A shadow's rim is softer than the first.
constexpr float softRim = 0.3f, sharpRim = 0.55f;
/// Prominences of a focus.
constexpr float slightFocus = 1.1f, plainFocus = 1.35f, clearFocus = 1.6f;
/// Contrasts over the clutter. Speckle passes the second in one pixel of a thousand.
constexpr float amongTwins = 2.2f, aboveSpeckle = 3.2f, distinct = 4.2f, unmistakable = 5.5f;

bool isLikely(const Silhouette& seen, float prominence, bool isAtSensor) {
    const float standingOut = seen.contrast / seen.clutter;
    if (isAtSensor)
        return (isSpeck(seen) || isStrong(seen)) && standingOut > aboveSpeckle && prominence > plainFocus &&
               seen.rimStep > sharpRim * seen.contrast && seen.coherence > 0.7f;
    // An object that takes much of the light may be too thick to have a sharp focus, and its own twin is
    // clutter. Only a small patch of fringes is doubted.
    if (isStrong(seen))
        return standingOut > amongTwins && (standingOut > 1.5f * unmistakable || seen.coherence > 0.3f ||
                                            countOf(seen.blob) > 4 * speckArea);
    if (isSpeck(seen) && standingOut > unmistakable)
        return prominence > slightFocus;
    return standingOut > distinct && prominence > plainFocus && (isSpeck(seen) || seen.coherence > 0.5f);
}

} // namespace

Evidence evidenceOf(const Silhouette& seen, float prominence, bool isAtSensor) {
    if (seen.contrast < leastContrast || seen.rimStep < softRim * seen.contrast)
        return Evidence::None;
    if (!isLikely(seen, prominence, isAtSensor))
        return isSpeck(seen) && seen.contrast > aboveSpeckle * seen.clutter ? Evidence::Faint
                                                                            : Evidence::None;
    // A strong speck may be the caustic of something larger.
    const bool isFocused = prominence > (isSpeck(seen) && !isStrong(seen) ? slightFocus : clearFocus);
    return isFocused && seen.rimStep > sharpRim * seen.contrast ? Evidence::Sure : Evidence::Likely;
}

} // namespace hololoupe
