#pragma once

#include "core/base/json_reader.h"
#include "core/formats/frame_source.h"
#include "core/formats/tiff/tiff_file.h"

namespace hololoupe {

/// Like all that follows, it reads the current directory.
const char* tiffDescription(const TiffFile& file);
std::string imageJEntry(const TiffFile& file, const std::string& key, const char* otherwise = "");

/// What Micro-Manager tells of one image. It is null for any other file.
nlohmann::json microManagerImage(const TiffFile& file);
/// The first of the keys that is there. Some versions write their numbers as text.
std::optional<double> microManagerNumber(const nlohmann::json& about,
                                         std::initializer_list<const char*> keys);

/// Takes the pixel pitch and the frame rate that ImageJ, OME or Micro-Manager left in the current directory.
/// TIFF's own resolution is never enough, since most programs fill it with a printer's.
void takeTiffCalibration(const TiffFile& file, int position, SourceInfo& info);

/// The ASCII text under ImageJ's "Show Info", which ImageJ keeps when it saves the file again.
std::string imageJInfo(const TiffFile& file);

} // namespace hololoupe
