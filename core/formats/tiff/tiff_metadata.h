#pragma once

#include "core/formats/frame_source.h"
#include "core/formats/tiff/tiff_file.h"

namespace hololoupe {

/// How many images the current directory's ImageJ description announces; 1 for any other file.
int imageJFrames(const TiffFile& file);

/// Takes the pixel pitch and the frame rate that ImageJ, OME or Micro-Manager left in the current directory.
/// TIFF's own resolution is never enough, since most programs fill it with a printer's.
void takeTiffCalibration(const TiffFile& file, SourceInfo& info);

/// The ASCII text under ImageJ's "Show Info", which ImageJ keeps when it saves the file again.
std::string imageJInfo(const TiffFile& file);

} // namespace hololoupe
