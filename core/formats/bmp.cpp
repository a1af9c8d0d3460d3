#include "core/formats/format.h"
#include "core/formats/picture_source.h"
#include "core/formats/samples.h"
#include <bit>
#include <cstring>

namespace hololoupe {
namespace {

class BmpReader {
public:
    explicit BmpReader(InputFile file)
        : file_(std::move(file)), headerBytes_(field(14)), pixelOffset_(field(10)) {
        constexpr std::array<std::uint64_t, 7> knownHeaderBytes = {os2HeaderBytes, 40, 52, 56, 64, 108, 124};
        if (std::ranges::count(knownHeaderBytes, headerBytes_) == 0)
            throw Error("the file starts like a BMP, but has no BMP header");
        const std::int64_t height = isOs2() ? field(20, 2) : signedField(22);
        size_ = checkedSize(isOs2() ? field(18, 2) : signedField(18), std::abs(height));
        startsAtTop_ = height < 0;
        bits_ = static_cast<int>(field(isOs2() ? 24 : 28, 2));
        compression_ = isOs2() ? Plain : field(30);

        const bool isIndexed = bits_ == 1 || bits_ == 4 || bits_ == 8, isMasked = bits_ == 16 || bits_ == 32;
        if (!((compression_ == Plain && (isIndexed || isMasked || bits_ == 24)) ||
              (compression_ == Runs8 && bits_ == 8) || (compression_ == Runs4 && bits_ == 4) ||
              ((compression_ == Masks || compression_ == AlphaMasks) && isMasked)))
            throw Error("a BMP file of {}-bit pixels with compression number {} cannot be read", bits_,
                        compression_);
    }

    std::vector<Image> planes() const {
        if (bits_ > 8)
            return maskedPlanes();
        const Pixels<std::uint8_t> indices = compression_ == Plain ? plainIndices() : expandedRuns();
        const std::array<Levels, 3> levels = palette();
        const auto plane = [&](int colour) {
            Pixels<std::uint8_t> samples(indices.size());
            std::ranges::transform(indices, samples.begin(),
                                   [&](std::uint8_t index) { return levels[colour][index]; });
            return Image(size_, std::move(samples));
        };
        if (levels[0] == levels[1] && levels[1] == levels[2])
            return {plane(0)};
        return greyIfEqual({plane(0), plane(1), plane(2)});
    }

private:
    using Levels = std::array<std::uint8_t, 256>;

    enum Compression : std::uint32_t { Plain = 0, Runs8 = 1, Runs4 = 2, Masks = 3, AlphaMasks = 6 };
    static constexpr std::uint64_t fileHeaderBytes = 14, os2HeaderBytes = 12;

    std::uint32_t field(std::uint64_t offset, int bytes = 4) const {
        return file_.littleEndianAt(offset, bytes);
    }
    std::int64_t signedField(std::uint64_t offset) const { return static_cast<std::int32_t>(field(offset)); }
    bool isOs2() const { return headerBytes_ == os2HeaderBytes; }
    std::size_t rowBytes() const { return (static_cast<std::size_t>(size_.width) * bits_ + 31) / 32 * 4; }
    std::size_t startOfRow(int stored) const {
        return static_cast<std::size_t>(startsAtTop_ ? stored : size_.height - 1 - stored) * size_.width;
    }

    /// The red, green and blue of each index.
    std::array<Levels, 3> palette() const {
        const std::size_t entryBytes = isOs2() ? 3 : 4, most = std::size_t{1} << bits_,
                          used = isOs2() ? 0 : field(46);
        const std::size_t count = used == 0 ? most : std::min(used, most);
        const std::string entries = file_.read(fileHeaderBytes + headerBytes_, count * entryBytes);
        std::array<Levels, 3> levels{};
        for (std::size_t index = 0; index < count; ++index)
            for (int colour = 0; colour < 3; ++colour)
                levels[colour][index] = entries[index * entryBytes + 2 - colour];
        return levels;
    }

    Pixels<std::uint8_t> plainIndices() const {
        const std::string stored = file_.read(pixelOffset_, rowBytes() * size_.height);
        Image::Samples indices = Pixels<std::uint8_t>(size_.area());
        for (int row = 0; row < size_.height; ++row)
            unpack({&std::as_bytes(std::span(stored))[row * rowBytes()], {.bits = bits_}}, indices,
                   startOfRow(row), size_.width);
        return std::get<Pixels<std::uint8_t>>(std::move(indices));
    }

    /// Pixels that the runs pass over keep the index 0.
    Pixels<std::uint8_t> expandedRuns() const {
        constexpr int bestRatio = 128, endOfRow = 0, endOfImage = 1, jump = 2;
        file_.requirePlausible(size_.area(), bestRatio);
        file_.require(pixelOffset_, 2);
        const std::string stored = file_.read(pixelOffset_, file_.size() - pixelOffset_);
        const auto byteAt = [&](std::size_t offset) -> std::uint8_t {
            file_.require(pixelOffset_ + offset, 1);
            return stored[offset];
        };

        Pixels<std::uint8_t> indices(size_.area());
        std::int64_t x = 0;
        int row = 0;
        const auto put = [&](int byte, int place) {
            if (x < size_.width)
                indices[startOfRow(row) + x++] = bits_ == 8 ? byte : place % 2 == 0 ? byte >> 4 : byte & 15;
        };
        for (std::size_t at = 0; row < size_.height;) {
            const int count = byteAt(at++), code = byteAt(at++);
            if (count > 0) {
                for (int place = 0; place < count; ++place)
                    put(code, place);
            } else if (code == endOfImage) {
                break;
            } else if (code == endOfRow) {
                x = 0;
                ++row;
            } else if (code == jump) {
                x += byteAt(at++);
                row += byteAt(at++);
            } else {
                for (int place = 0; place < code; ++place)
                    put(byteAt(at + place * bits_ / 8), place);
                at += (code * bits_ + 15) / 16 * 2;
            }
        }
        return indices;
    }

    std::uint32_t maskOf(int colour) const {
        if (compression_ != Plain)
            return field(54 + 4 * colour);
        return bits_ == 16 ? 0x7c00 >> 5 * colour : 0xff0000 >> 8 * colour;
    }

    /// Each colour is scaled to 8 bits.
    std::vector<Image> maskedPlanes() const {
        const std::string stored = file_.read(pixelOffset_, rowBytes() * size_.height);
        const std::size_t pixelBytes = bits_ / 8;
        const auto plane = [&](int colour) {
            const std::uint64_t mask = maskOf(colour);
            if (mask == 0)
                throw Error("the BMP header is damaged: a colour has no bits");
            const int shift = std::countr_zero(mask);
            const double scale = 255.0 / static_cast<double>(mask >> shift);
            Pixels<std::uint8_t> samples(size_.area());
            for (int row = 0; row < size_.height; ++row) {
                for (int x = 0; x < size_.width; ++x) {
                    std::uint32_t pixel = 0;
                    std::memcpy(&pixel, &stored[row * rowBytes() + x * pixelBytes], pixelBytes);
                    samples[startOfRow(row) + x] =
                        std::lrint(static_cast<double>((pixel & mask) >> shift) * scale);
                }
            }
            return Image(size_, std::move(samples));
        };
        return greyIfEqual({plane(0), plane(1), plane(2)});
    }

    InputFile file_;
    std::uint64_t headerBytes_, pixelOffset_;
    Size size_;
    bool startsAtTop_ = false;
    int bits_ = 0;
    std::uint32_t compression_ = Plain;
};

} // namespace

Format bmpFormat() {
    return {"BMP", {{"BM"}}, {".bmp"}, Format::Contents::Picture, [](InputFile file, const SourceOptions&) {
                return sourceOfPlanes("BMP", BmpReader(std::move(file)).planes());
            }};
}

} // namespace hololoupe
