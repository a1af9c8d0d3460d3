#pragma once

#include "core/formats/arrays/hdf5_library.h"
#include "core/formats/arrays/stored_array.h"

namespace hololoupe::hdf5 {

/// The paths of all objects, by the links that stay inside the file.
std::vector<std::string> pathsIn(const Handle& file);

/// The ASCII text of a MATLAB variable, or nothing if there is none.
std::string matlabTextAt(const Handle& file, const char* name);

/// Opens an HDF5 file, or one of MATLAB 7.3 if that is the order.
std::unique_ptr<FrameSource> openContainer(const std::filesystem::path& path, const Reading& reading,
                                           StoredArray::Order order);

} // namespace hololoupe::hdf5
