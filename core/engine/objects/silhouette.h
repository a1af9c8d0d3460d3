// Where an object lies in a plane in which it is sharp. This reads one small patch, on the host.
#pragma once

#include "core/base/blobs.h"
#include "core/engine/objects/body.h"

namespace hololoupe {

struct Silhouette {
    Mask blob;            ///< Over the patch.
    Raster<float> excess; ///< It crosses 0 at the edge of the blob.
    float contrast = 0;   ///< The usual modulus of the object's wave.
    float clutter = 0;    ///< The same around it.
    float rimStep = 0;    ///< How much the wave usually changes over two pixels across the rim.
    float coherence = 0;  ///< It is 1 where the whole blob scatters in one phase, and 0 for fringes.
};

inline bool isStrong(const Silhouette& seen) {
    return seen.contrast > strongContrast;
}

inline bool isSpeck(const Silhouette& seen) {
    return countOf(seen.blob) < speckArea;
}

enum class Twin { Present, Removed };

/// All that scatters light and is joined to the anchor, which covers the same region as the scattered wave.
/// While the twin is present, only what scatters strongly and in the anchor's own phase counts.
Silhouette silhouetteIn(const WavePatch& wave, const Mask& anchor, Twin twin);

/// One outline for each part of a blob on this level, where parts that only touch are cut apart.
std::vector<Outline> outlinesOf(const Mask& blob, const Raster<float>& excess, int level);

} // namespace hololoupe
