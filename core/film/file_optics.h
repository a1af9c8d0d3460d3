// The optics that a file tells, and how they stand to those of a recipe.
#pragma once

#include "core/formats/frame_source.h"

namespace hololoupe {

/// The optics of the picture in an export, from its own recipe: the same light, and the pixel in the object's
/// space where it has one. `stored` is what the file's format tells. Nothing for any other file.
std::optional<Optics> opticsOfExport(const std::filesystem::path& file, const Optics& stored);

/// Fills in the wavelength, with its index, and the pixel, with its magnification, where they are not known.
Optics completed(Optics optics, const Optics& fromFile);

/// These two give a sentence with both values, if the optics differ from the file's by more than rounding.
std::optional<std::string> wavelengthConflict(const Optics& optics, const SourceInfo& source);
std::optional<std::string> pixelConflict(const Optics& optics, const SourceInfo& source);

} // namespace hololoupe
