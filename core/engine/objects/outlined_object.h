#pragma once

#include "core/base/error.h"
#include "core/base/outline.h"
#include "core/base/raster.h"

namespace hololoupe {

/// An outline at a depth, with the wave that the object adds to the light there. It is in the pixels of its
/// plane.
struct OutlinedObject {
    Outline outline;
    double z = 0;
    WavePatch wave; ///< The light is 1 + wave. It fades to 0 just beyond the outline, and is free of twins.
    /// The unwrapped phase over the local background, where it was measured. It is 0 in what belongs to a
    /// neighbour.
    Raster<float> phase;
    double strength = 0; ///< Its contrast over the clutter around it.
};

/// A wave has no even light behind its objects.
class NoBackground : public Error {
    using Error::Error;
};

struct FoundObjects {
    std::vector<OutlinedObject> objects;
    bool lieInOnePlane = false; ///< They are clear objects, and only the recipe's plane was searched.
    bool areAllThereIs = false; ///< They are separate, and leave a quiet background.
    bool leavesMuch = false;    ///< Something strong in the frame is none of them.
    bool isCutShort = false;    ///< There are more than one search takes.
};

enum class Searched { AllDepths, PlaneAlone };

} // namespace hololoupe
