#pragma once

#include "core/formats/frame_source.h"
#include "core/formats/tiff/tiff_file.h"

#include <cmath>

namespace hololoupe {

/// Where the planes of a TIFF file lie in its acquisition.
struct TiffStack {
    struct Plane {
        int stored = 0;         ///< Its number in the file.
        std::vector<int> place; ///< On each axis.
        double time = NAN;      ///< In seconds.
    };

    FileParts parts;
    std::vector<Plane> planes;
};

/// How many planes the first directory announces in ImageJ's or tifffile's description. Both may leave out
/// the directories of the others.
int announcedPlanes(const TiffFile& file);

/// By Micro-Manager's, OME's, ImageJ's or tifffile's account. There is nothing if no account fits the file's
/// planes. `turnTo` makes a plane's directory the current one, and the first must be current at the start.
std::optional<TiffStack> stackOf(const TiffFile& file, int planes, const std::function<void(int)>& turnTo);

} // namespace hololoupe
