// What an export to MATLAB or HDF5 holds beside its values.
#pragma once

#include "core/formats/writers.h"

#include <vector>

namespace hololoupe {

inline constexpr const char *valuesName = "values", *recipeName = "recipe", *unitName = "unit";

/// Those of the pixel, the depths and the frame interval that are known. Each name ends in its unit.
std::vector<std::pair<const char*, double>> scaleNumbersOf(const ValueLayout& layout);

/// True if no other program has added a variable to those of an export.
bool areAllOfExport(std::span<const std::string> names);

/// The first 128 bytes of a MAT-file of version 5, or of 7.3.
std::string matHeader(bool isHdf5);

/// A plane's columns, one after the other.
Image byColumns(const Image& plane);

std::unique_ptr<ValueWriter> createHdf5Writer(const std::filesystem::path& path, const ValueLayout& layout);
/// It writes version 7.3 only where the values are too many for version 5, which more programs read.
std::unique_ptr<ValueWriter> createMatWriter(const std::filesystem::path& path, const ValueLayout& layout);
std::unique_ptr<ValueWriter> createMat73Writer(const std::filesystem::path& path, const ValueLayout& layout);

} // namespace hololoupe
