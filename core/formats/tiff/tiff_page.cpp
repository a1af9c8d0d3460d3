#include "core/formats/tiff/tiff_page.h"

#include "core/base/error.h"
#include "core/formats/tiff/tiff_palette.h"

#include <algorithm>
#include <array>

namespace hololoupe {
namespace {

SampleType tiffSampleType(const TiffFile& file) {
    const auto format = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP)
        throw Error("complex TIFF samples cannot be read: save the field as .npy");
    const SampleType type{.kind = format == SAMPLEFORMAT_IEEEFP ? SampleType::Kind::Float
                                  : format == SAMPLEFORMAT_INT  ? SampleType::Kind::Signed
                                                                : SampleType::Kind::Unsigned,
                          .bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)};
    if (!type.isSupported())
        throw Error("TIFF samples of type {} cannot be read", type.name());
    return type;
}

/// A little more than each codec achieves on a blank image.
std::uint64_t bestTiffRatio(int compression) {
    switch (compression) {
    case COMPRESSION_NONE:
        return 2; // Subsampled colour
    case COMPRESSION_PACKBITS:
        return 128;
    case COMPRESSION_ADOBE_DEFLATE:
    case COMPRESSION_DEFLATE:
    case COMPRESSION_JPEG:
    case COMPRESSION_LZW:
        return 1500;
    default:
        return 40000;
    }
}

/// Turns min-is-white: complementing an integer mirrors its range, and a float has only its sign to change.
void invertStored(std::span<std::byte> bytes, SampleType type) {
    const bool isFloat = type.kind == SampleType::Kind::Float;
    const std::size_t step = isFloat ? type.bits / 8 : 1;
    for (std::size_t at = step - 1; at < bytes.size(); at += step)
        bytes[at] ^= isFloat ? std::byte{0x80} : std::byte{0xff};
}

void requireConvertible(const TiffFile& file) {
    std::array<char, 1024> reason{}; // Of the length that libtiff asks for.
    TIFFRGBAImage trial{};
    if (TIFFRGBAImageBegin(&trial, file.handle(), 1, reason.data()) == 0)
        throw Error("this kind of colour TIFF cannot be read ({}): save it as grey or RGB", reason.data());
    TIFFRGBAImageEnd(&trial);
}

/// The strips or tiles that cover an image, cut to its edges.
std::vector<Region> chunksOf(Size image, Size chunk) {
    std::vector<Region> chunks;
    for (int y = 0; y < image.height; y += chunk.height)
        for (int x = 0; x < image.width; x += chunk.width)
            chunks.push_back(Region{x, y, chunk.width, chunk.height}.intersected(Region::whole(image)));
    return chunks;
}

} // namespace

TiffPage::TiffPage(const TiffFile& file, bool isImageJFile)
    : file_(file), size_(checkedSize(file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                     file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH))),
      type_(tiffSampleType(file)), samplesPerPixel_(file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)),
      compression_(file.tag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE)),
      planar_(file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
      tiled_(TIFFIsTiled(file.handle()) != 0), isImageJFile_(isImageJFile), model_(chooseModel()),
      chunkSize_(readChunkSize()) {
    if (!TIFFIsCODECConfigured(compression_))
        throw Error("libtiff cannot decode the file's compression (number {})", compression_);
    if (const auto depth = file.tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1); depth > 1)
        throw Error("a TIFF page that holds a volume of {} planes cannot be read: save them as pages", depth);
    if (model_ == Model::ConvertedToRgb)
        requireConvertible(file);
    const std::uint64_t chunkBytes = rowBytes(chunkSize_.width) * chunkSize_.height;
    file.input().requirePlausible(std::max(decodedBytes(), chunkBytes), bestTiffRatio(compression_));
}

TiffPage::Model TiffPage::chooseModel() const {
    switch (file_.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)) {
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_CFA:
        return Model::Grey;
    case PHOTOMETRIC_MINISWHITE:
        return isImageJFile_ ? Model::Grey : Model::InvertedGrey;
    case PHOTOMETRIC_PALETTE:
        if (type_.kind != SampleType::Kind::Unsigned)
            throw Error("a TIFF palette cannot be indexed by {} samples", type_.name());
        return isImageJFile_ ? Model::Grey : Model::Indexed;
    case PHOTOMETRIC_RGB:
        return samplesPerPixel_ >= 3 ? Model::Rgb : Model::Grey;
    case PHOTOMETRIC_YCBCR:
        return samplesPerPixel_ >= 3 ? Model::ConvertedToRgb : Model::Grey;
    default:
        return Model::ConvertedToRgb;
    }
}

Size TiffPage::readChunkSize() const {
    if (tiled_)
        return checkedSize(file_.tag<std::uint32_t>(TIFFTAG_TILEWIDTH),
                           file_.tag<std::uint32_t>(TIFFTAG_TILELENGTH));
    const std::int64_t rows = file_.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, size_.height);
    return checkedSize(size_.width, std::min<std::int64_t>(rows, size_.height));
}

bool TiffPage::isColour() const {
    if (model_ == Model::Indexed)
        return TiffPalette(file_, type_.bits).isColour();
    return model_ == Model::Rgb || model_ == Model::ConvertedToRgb;
}

std::size_t TiffPage::rowBytes(int width) const {
    return (static_cast<std::size_t>(width) * samplesPerChunkPixel() * type_.bits + 7) / 8;
}

std::uint64_t TiffPage::decodedBytes() const {
    return rowBytes(size_.width) * size_.height * (planar_ ? samplesPerPixel_ : 1);
}

std::vector<Image> TiffPage::decode(int frameBehind) const {
    if (model_ == Model::ConvertedToRgb)
        return decodeConverted();
    if (model_ == Model::Indexed)
        return TiffPalette(file_, type_.bits).resolve(decodeStored(frameBehind).front());
    return decodeStored(frameBehind);
}

void TiffPage::readChunk(Region region, int plane, int frameBehind, std::span<std::byte> bytes) const {
    TIFF* tiff = file_.handle();
    const std::uint32_t chunk = tiled_ ? TIFFComputeTile(tiff, region.x, region.y, 0, plane)
                                       : TIFFComputeStrip(tiff, region.y, plane);
    if (frameBehind == 0) {
        const auto readEncoded = tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        TiffFile::check(
            [&] { return readEncoded(tiff, chunk, bytes.data(), std::ssize(bytes)) == std::ssize(bytes); });
    } else {
        file_.input().read(TIFFGetStrileOffset(tiff, chunk) + frameBehind * decodedBytes(), bytes);
        if (TIFFIsByteSwapped(tiff) && type_.bits % 8 == 0)
            swapByteOrder(bytes, type_.bits / 8);
    }
    if (model_ == Model::InvertedGrey)
        invertStored(bytes, type_);
}

std::vector<Image> TiffPage::decodeStored(int frameBehind) const {
    const std::size_t stride = samplesPerChunkPixel();
    const std::size_t chunkRowBytes = rowBytes(chunkSize_.width);
    const bool needsNoUnpacking = type_.isNative() && stride == 1 && !tiled_;
    std::vector<std::byte> buffer(needsNoUnpacking ? 0 : chunkRowBytes * chunkSize_.height);

    std::vector<Image::Samples> planes(model_ == Model::Rgb ? 3 : 1);
    std::ranges::generate(planes, [&] { return type_.allocate(size_.area()); });
    for (const Region region : chunksOf(size_, chunkSize_)) {
        // Tiles are stored whole, but the last strip ends with the image.
        const std::size_t chunkBytes = chunkRowBytes * (tiled_ ? chunkSize_.height : region.height);
        for (int plane = 0; plane < std::ssize(planes); ++plane) {
            if (needsNoUnpacking) {
                readChunk(region, plane, frameBehind,
                          writableBytes(planes[plane]).subspan(region.y * chunkRowBytes, chunkBytes));
                continue;
            }
            if (planar_ || plane == 0)
                readChunk(region, plane, frameBehind, std::span(buffer).first(chunkBytes));
            const std::size_t first = planar_ ? 0 : plane;
            for (int row = 0; row < region.height; ++row)
                unpack({&buffer[row * chunkRowBytes], type_, first, stride}, planes[plane],
                       (region.y + row) * size_.width + region.x, region.width);
        }
    }

    std::vector<Image> images;
    images.reserve(planes.size());
    for (Image::Samples& plane : planes)
        images.emplace_back(size_, std::move(plane));
    return images;
}

/// YCbCr, CMYK and Lab are left to libtiff, which gives 8-bit RGB.
std::vector<Image> TiffPage::decodeConverted() const {
    // Asking for the file's own orientation keeps the rows as stored, like those of any other page.
    const int orientation = file_.tag<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    constexpr int stopOnError = 1;
    std::vector<std::uint32_t> pixels(size_.area());
    TiffFile::check([&] {
        return TIFFReadRGBAImageOriented(file_.handle(), size_.width, size_.height, pixels.data(),
                                         orientation, stopOnError) != 0;
    });

    std::vector<Image> planes;
    for (const int shift : {0, 8, 16}) {
        Pixels<std::uint8_t> samples(pixels.size());
        std::ranges::transform(pixels, samples.begin(),
                               [&](std::uint32_t pixel) { return pixel >> shift & 0xff; });
        planes.emplace_back(size_, std::move(samples));
    }
    return planes;
}

} // namespace hololoupe
