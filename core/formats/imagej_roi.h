#pragma once

#include "core/platform/input_file.h"
#include "core/recipe/roi.h"

#include <filesystem>
#include <span>

namespace hololoupe {

struct StackRoi {
    Roi region;
    int slice = 0; ///< Of the stack that it belongs to, counted from 1. With 0 it belongs to all.
};

std::vector<StackRoi> onEverySlice(const std::vector<Roi>& regions);

/// The bytes of an ImageJ .roi file.
std::string roiBytesOf(const StackRoi& placed);
/// The other way. Throws an Error for a damaged one, and for a shape that has no counterpart.
Roi roiInBytes(std::string_view bytes);

/// A .zip file of those, as ImageJ's ROI Manager opens it, or a .roi file of a single region.
void writeRoiFile(const std::filesystem::path& file, std::span<const StackRoi> regions);
/// Reads either. Errors name the file and the cause.
std::vector<Roi> readRoiFile(const std::filesystem::path& file);
/// True if no other program has saved it since.
bool isOwnRoiFile(const InputFile& file);

} // namespace hololoupe
