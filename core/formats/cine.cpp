#include "core/base/error.h"
#include "core/formats/samples.h"

#include "core/formats/format.h"
#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace hololoupe {
namespace {

/// Ten packed bits stand for the sensor's twelve, by the curve of ITU-R BT.709 with black at 64. A hologram
/// must be linear in the light, so the curve is undone.
const std::array<std::uint16_t, 1024>& linearLevels() {
    static const auto levels = [] {
        constexpr double black = 64, whiteCode = 1014, white = 4064;
        std::array<std::uint16_t, 1024> table{};
        for (std::size_t code = 0; code < table.size(); ++code) {
            const double signal = (static_cast<double>(code) - black) / (whiteCode - black);
            const double light = signal < 0.081 ? signal / 4.5 : std::pow((signal + 0.099) / 1.099, 1 / 0.45);
            table[code] = signal > 1 ? 4095 : std::lround(black + (white - black) * light);
        }
        return table;
    }();
    return levels;
}

class CineSource final : public FrameSource {
public:
    CineSource(InputFile file, const Reading& reading)
        : file_(std::move(file)), table_(file_.littleEndianAt(32, 4)) {
        if (file_.littleEndianAt(2, 2) != 44)
            throw Error("the file starts like a Phantom cine, but has no cine header");
        readBitmapHeader(file_.littleEndianAt(24, 4));
        countFrames();
        readSetup(file_.littleEndianAt(28, 4));
        if (reading.selection.isAsStored)
            flipsRows_ = flipsColumns_ = false;
        info_.isFlipped = flipsRows_ || flipsColumns_;
    }

    const SourceInfo& info() const override { return info_; }

    Image read(int frame, Channel /*channel*/) override {
        const std::string stored = file_.read(pixelsOf(frame), frameBytes());
        const auto [width, height] = info_.size;
        // Packed frames are stored from the top down, and the others from the bottom up like a bitmap.
        const bool startsAtBottom = isPacked() == flipsRows_;
        Image::Samples samples = type_.allocate(info_.size.area());
        for (std::size_t y = 0; std::cmp_less(y, height); ++y)
            unpack({std::as_bytes(std::span(stored)).data(), type_,
                    (startsAtBottom ? height - 1 - y : y) * rowSamples_},
                   samples, y * width, width);
        if (type_.bits == 10)
            for (std::uint16_t& sample : std::get<Pixels<std::uint16_t>>(samples))
                sample = linearLevels()[sample];
        if (flipsColumns_)
            std::visit(
                [this](auto& values) {
                    for (auto row = values.begin(); row != values.end(); row += info_.size.width)
                        std::reverse(row, row + info_.size.width);
                },
                samples);
        return {info_.size, std::move(samples)};
    }

private:
    bool isPacked() const { return type_.bits % 8 != 0; }
    std::uint64_t frameBytes() const { return (rowSamples_ * info_.size.height * type_.bits + 7) / 8; }

    void readBitmapHeader(std::uint64_t at) {
        constexpr const char* remedy = "save it from Phantom's software as grey or raw, or as TIFF";
        constexpr std::uint64_t jpeg = 1, mosaic = 2, packedTen = 256, packedTwelve = 1024;
        const std::uint64_t compression = file_.littleEndianAt(4, 2),
                            packing = file_.littleEndianAt(at + 16, 4);
        type_.bits = static_cast<int>(file_.littleEndianAt(at + 14, 2));
        if (compression == jpeg)
            throw Error("a JPEG-compressed cine cannot be read: {}", remedy);
        if (compression > mosaic || type_.bits == 24 || type_.bits == 48)
            throw Error("a colour cine cannot be read: {}", remedy);
        if (packing == packedTen || packing == packedTwelve)
            type_.bits = packing == packedTen ? 10 : 12;
        else if (packing != 0)
            throw Error("the cine's pixels are packed in a way that is not known ({}): {}", packing, remedy);
        else if (type_.bits != 8 && type_.bits != 16)
            throw Error("the cine header is damaged: it claims {}-bit pixels", type_.bits);
        info_ = {.format = "Phantom cine",
                 .samples = isPacked() ? "uint12" : type_.name(),
                 .size = checkedSize(file_.littleEndianAt(at + 4, 4), file_.littleEndianAt(at + 8, 4))};

        rowSamples_ = info_.size.width;
        const std::uint64_t paddedRowBytes = (rowSamples_ * type_.bits + 31) / 32 * 4;
        if (!isPacked() && file_.littleEndianAt(at + 20, 4) == paddedRowBytes * info_.size.height)
            rowSamples_ = paddedRowBytes * 8 / type_.bits;

        // Phantom's largest pixel is 28 µm. Anything much coarser is a screen's or a printer's.
        constexpr std::uint64_t fewestPixelsPerMetre = 25'000;
        if (const std::uint64_t density = file_.littleEndianAt(at + 24, 4); density >= fewestPixelsPerMetre)
            info_.optics.pixel = 1.0 / density;
    }

    /// The block has grown over the years, and the oldest files have only the 16-bit rate at its start.
    void readSetup(std::uint64_t at) {
        constexpr std::uint64_t flipHOffset = 756, flipVOffset = 760, rateOffset = 768,
                                decimationOffset = 10388;
        if (at == 0 || at + 144 > file_.size() || file_.read(at + 140, 2) != "ST")
            return;
        const std::uint64_t length = file_.littleEndianAt(at + 142, 2);
        const auto field = [&](std::uint64_t offset) {
            return static_cast<std::uint32_t>(offset + 4 <= length ? file_.littleEndianAt(at + offset, 4)
                                                                   : 0);
        };
        flipsColumns_ = field(flipHOffset) != 0;
        flipsRows_ = field(flipVOffset) != 0;
        info_.frameRate = field(rateOffset) > 0 ? field(rateOffset) : file_.littleEndianAt(at, 2);
        if (const auto decimation = std::bit_cast<float>(field(decimationOffset));
            decimation > 1 && decimation < 1e9)
            info_.frameRate /= decimation;
        readTimes(at + length);
    }

    /// Tagged blocks lie between the setup and the table of frames.
    void readTimes(std::uint64_t at) {
        constexpr std::uint64_t timeBlock = 1002, headBytes = 8, flagBits = 3;
        for (std::uint64_t length = 0; at + headBytes <= table_; at += length) {
            length = file_.littleEndianAt(at, 4);
            if (length < headBytes || at + length > table_)
                return;
            if (file_.littleEndianAt(at + 4, 2) != timeBlock || length < headBytes + 8ULL * info_.frames)
                continue;
            // A stamp counts seconds in its upper half. Its lowest bits are flags.
            const std::string stamps = file_.read(at + headBytes, 8ULL * info_.frames);
            const auto stampOf = [&](std::size_t frame) {
                return littleEndian(stamps.substr(8 * frame, 8)) & ~flagBits;
            };
            std::vector<double> seconds(info_.frames);
            for (std::size_t frame = 0; frame < seconds.size(); ++frame)
                seconds[frame] = std::ldexp(
                    static_cast<double>(static_cast<std::int64_t>(stampOf(frame) - stampOf(0))), -32);
            return info_.takeTimes(std::move(seconds), 1e-6);
        }
    }

    /// Frames lie in order, so those of a file that was cut short are found by bisection.
    void countFrames() {
        const std::uint64_t claimed = file_.littleEndianAt(20, 4);
        if (claimed < 1 || claimed > std::numeric_limits<int>::max())
            throw Error("the cine header claims {} frames", claimed);
        file_.require(table_, claimed, 8);
        const auto endsInFile = [&](int frame) {
            const std::uint64_t start = file_.littleEndianAt(table_ + 8ULL * frame, 8);
            return start <= file_.size() - 4 &&
                   start + file_.littleEndianAt(start, 4) + frameBytes() <= file_.size();
        };
        info_.frames = static_cast<int>(claimed);
        if (endsInFile(info_.frames - 1))
            return;
        for (int present = 0; present < info_.frames;) {
            const int middle = present + (info_.frames - present) / 2;
            if (endsInFile(middle))
                present = middle + 1;
            else
                info_.frames = middle;
        }
        if (info_.frames == 0)
            throw Error("the file is cut short: it ends before its first frame does");
        info_.warnings.push_back(missingFramesWarning(info_.frames, claimed));
    }

    /// Steps over the annotation, which starts with its own length and ends with that of the pixels.
    std::uint64_t pixelsOf(int frame) const {
        const std::uint64_t start = file_.littleEndianAt(table_ + 8ULL * frame, 8);
        const std::uint64_t length = file_.littleEndianAt(start, 4);
        if (length < 8 || file_.littleEndianAt(start + length - 4, 4) < frameBytes())
            throw Error("frame {} is damaged: its annotation does not describe it", frame);
        return start + length;
    }

    InputFile file_;
    std::uint64_t table_; ///< Where the frames' offsets are.
    SourceInfo info_;
    SampleType type_;
    std::uint64_t rowSamples_ = 0;
    bool flipsRows_ = false, flipsColumns_ = false;
};

} // namespace

Format cineFormat() {
    return {"Phantom cine", {{"CI"}}, {".cine"}, Format::Contents::Film, openAs<CineSource>};
}

} // namespace hololoupe
