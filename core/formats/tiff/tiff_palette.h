#pragma once

#include "core/base/image.h"
#include "core/formats/tiff/tiff_file.h"

namespace hololoupe {

/// The colour map of a TIFF file's current directory.
class TiffPalette {
public:
    TiffPalette(const TiffFile& file, int indexBits);

    bool isColour() const { return tables_.size() > 1; }
    /// One grey plane, or red, green and blue ones.
    std::vector<Image> resolve(const Image& indices) const;

private:
    std::vector<std::vector<std::uint16_t>> tables_;
    bool eightBit_ = true;
};

} // namespace hololoupe
