#pragma once

#include "core/formats/arrays/hdf5_library.h"
#include "core/formats/arrays/stored_array.h"

namespace hololoupe::hdf5 {

/// Takes the names of an image's axes, its optics and its times from its attributes, those of the groups
/// around it, and the small arrays in those groups. That covers HoloPy, HyperSpy, qpimage and MATLAB.
void takeMetadata(const Handle& file, std::span<const StoredArray> arrays, StoredArray& image,
                  SourceInfo& info);

} // namespace hololoupe::hdf5
