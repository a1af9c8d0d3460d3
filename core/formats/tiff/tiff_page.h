#pragma once

#include "core/base/colour_map.h"
#include "core/formats/samples.h"
#include "core/formats/tiff/tiff_file.h"

namespace hololoupe {

/// The image in a TIFF file's current directory. It is valid until the file moves to another one.
class TiffPage {
public:
    /// Refuses what cannot be decoded, or cannot be true, before anything is allocated.
    /// In a file of ImageJ's, a palette or an inverted scale is a look-up table: only a way of showing the
    /// values.
    TiffPage(const TiffFile& file, bool isImageJFile);

    Size size() const { return size_; }
    SampleType type() const { return type_; }
    bool isColour() const;
    /// Whether the pixels lie in the file as they are, in strips.
    bool isRaw() const { return compression_ == COMPRESSION_NONE && !tiled_; }
    std::uint64_t decodedBytes() const;

    /// One grey plane, or red, green and blue ones. A raw page may describe further frames, which lie
    /// one after the other behind its own.
    std::vector<Image> decode(int frameBehind = 0) const;

private:
    enum class Model { Grey, InvertedGrey, Indexed, Rgb, ConvertedToRgb };

    Model chooseModel() const;
    Size readChunkSize() const;
    int samplesPerChunkPixel() const { return planar_ ? 1 : samplesPerPixel_; }
    std::size_t rowBytes(int width) const;

    void readChunk(Region region, int plane, int frameBehind, std::span<std::byte> bytes) const;
    std::vector<Image> decodeStored(int frameBehind) const;
    std::vector<Image> decodeConverted() const;

    const TiffFile& file_;
    Size size_;
    SampleType type_;
    int samplesPerPixel_;
    int compression_;
    bool planar_;
    bool tiled_;
    bool isImageJFile_;
    Model model_;
    Size chunkSize_; ///< Of a strip or a tile.
};

} // namespace hololoupe
