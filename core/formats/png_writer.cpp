#include "core/formats/writers.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <cmath>

namespace hololoupe {

namespace {

std::string pngNumber(std::size_t number) {
    return {static_cast<char>(number >> 24), static_cast<char>(number >> 16), static_cast<char>(number >> 8),
            static_cast<char>(number)};
}

/// What PNG's Paeth filter expects of a byte, from its neighbours.
int paethGuess(int left, int above, int corner) {
    const int fromLeft = std::abs(above - corner), fromAbove = std::abs(left - corner),
              fromCorner = std::abs(left + above - 2 * corner);
    return fromLeft <= std::min(fromAbove, fromCorner) ? left : fromAbove <= fromCorner ? above : corner;
}

/// The rows as PNG compresses them, each after the number of its filter. Grey levels are predicted. Colours
/// come from a map of 256, and pack best as they are.
std::vector<std::uint8_t> filteredRowsOf(const Bitmap& picture) {
    constexpr std::uint8_t paeth = 4;
    const std::size_t length = picture.rowBytes(), pixel = length / picture.size.width;
    std::vector<std::uint8_t> rows((length + 1) * picture.size.height);
    std::vector<std::uint8_t> above(pixel + length),
        here(pixel + length); // Each starts with a pixel of zeros.
    for (int y = 0; y < picture.size.height; ++y) {
        const std::uint8_t* source = &picture.bytes[y * length];
        std::uint8_t* __restrict target = &rows[y * (length + 1) + 1];
        if (picture.kind == Bitmap::Kind::Rgb8) {
            std::copy_n(source, length, target);
            continue;
        }
        std::swap(above, here);
        std::copy_n(source, length, &here[pixel]);
        for (std::size_t at = pixel; pixel == 2 && at < here.size(); at += 2)
            std::swap(here[at], here[at + 1]); // PNG puts the high byte first.
        target[-1] = paeth;
        const std::uint8_t *left = here.data(), *corner = above.data();
        for (std::size_t at = 0; at < length; ++at)
            target[at] = left[at + pixel] - paethGuess(left[at], corner[at + pixel], corner[at]);
    }
    return rows;
}

/// docs/speed.md tells how the library and its level were chosen.
std::string deflated(std::span<const std::uint8_t> bytes) {
    constexpr int level = 4;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(
        libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

class PngWriter final : public PictureWriter {
public:
    PngWriter(const std::filesystem::path& path, const PictureLayout& layout)
        : file_(path), layout_(layout) {}

    void append(const Bitmap& picture) override {
        if (picture.bytes.empty())
            file_.fail("the picture has no pixels");
        const PictureLayout layout =
            std::exchange(layout_, {}); // The writers of a long series all wait for its end.
        const char bits = picture.kind == Bitmap::Kind::Grey16 ? 16 : 8,
                   colourType = picture.kind == Bitmap::Kind::Rgb8 ? 2 : 0;
        file_.write("\x89PNG\r\n\x1a\n");
        writeChunk("IHDR", pngNumber(picture.size.width) + pngNumber(picture.size.height) +
                               std::string{bits, colourType, 0, 0, 0});
        if (const long dotsPerMetre = std::lround(layout.dotsPerInch / 0.0254); dotsPerMetre > 0)
            writeChunk("pHYs", pngNumber(dotsPerMetre) + pngNumber(dotsPerMetre) + '\1');
        // The texts stay uncompressed, since Pillow refuses one that unpacks to over a megabyte.
        if (layout.range)
            writeChunk("tEXt",
                       fmt::format("hololoupe-range{}{} {}", '\0', layout.range->low, layout.range->high));
        if (!layout.record.empty())
            writeChunk("tEXt", std::string(pngRecordKey) + '\0' + layout.record);
        constexpr std::size_t longestChunk = std::size_t{4} << 20;
        const std::string packed = deflated(filteredRowsOf(picture));
        for (std::size_t start = 0; start < packed.size(); start += longestChunk)
            writeChunk("IDAT", std::string_view(packed).substr(start, longestChunk));
        writeChunk("IEND", "");
    }

    AtomicFile& complete() override {
        file_.close();
        return file_;
    }

private:
    void writeChunk(const char* type, std::string_view data) {
        std::string chunk = pngNumber(data.size()).append(type).append(data);
        file_.write(chunk.append(pngNumber(libdeflate_crc32(0, &chunk[4], chunk.size() - 4))));
    }

    AtomicFile file_;
    PictureLayout layout_;
};

} // namespace

std::unique_ptr<PictureWriter> createPngWriter(const std::filesystem::path& path,
                                               const PictureLayout& layout) {
    return std::make_unique<PngWriter>(path, layout);
}

} // namespace hololoupe
