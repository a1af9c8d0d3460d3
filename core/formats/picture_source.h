#pragma once

#include "core/formats/frame_source.h"

namespace hololoupe {

/// One frame, given as a grey plane or as red, green and blue ones, of 8 or 16 bits.
std::unique_ptr<FrameSource> sourceOfPlanes(const std::string& format, std::vector<Image> planes);

/// The planes of pixels that hold their channels side by side: grey or RGB, perhaps followed by alpha. Three
/// equal planes are kept as one.
std::vector<Image> planesOfPixels(Image::Samples pixels, Size size, std::size_t channels);

} // namespace hololoupe
