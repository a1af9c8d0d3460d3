#pragma once

#include "core/base/outline.h"
#include "core/platform/input_file.h"

#include <filesystem>
#include <span>
#include <string>

namespace hololoupe {

struct NamedOutline {
    std::string name; ///< In ASCII, and unique in its file.
    Outline outline;
    int slice = 0; ///< Of the stack that it belongs to, counted from 1. With 0 it belongs to all.
};

/// The bytes of an ImageJ .roi file: a polygon with corners between the pixels.
std::string roiOf(const NamedOutline& region);

/// A .zip file of those, as ImageJ's ROI Manager opens it.
void writeRoiSet(const std::filesystem::path& file, std::span<const NamedOutline> regions);
/// True if no other program has saved it since.
bool isOwnRoiSet(const InputFile& file);

} // namespace hololoupe
