#include "core/base/error.h"
#include "core/formats/samples.h"

#include "core/formats/format.h"
#include <algorithm>
#include <limits>

namespace hololoupe {
namespace {

class CineSource final : public FrameSource {
public:
    explicit CineSource(InputFile file) : file_(std::move(file)), table_(file_.littleEndianAt(32, 4)) {
        if (file_.littleEndianAt(2, 2) != 44)
            throw Error("the file starts like a Phantom cine, but has no cine header");
        readBitmapHeader(file_.littleEndianAt(24, 4));
        readSetup(file_.littleEndianAt(28, 4));
        countFrames();
    }

    const SourceInfo& info() const override { return info_; }

    Image read(int frame, Channel /*channel*/) override {
        const std::string stored = file_.read(pixelsOf(frame), frameBytes());
        const auto [width, height] = info_.size;
        Image::Samples samples = type_.allocate(info_.size.area());
        for (int y = 0; y < height; ++y) {
            const auto row = std::as_bytes(std::span(stored)).subspan((height - 1 - y) * rowBytes_);
            unpack({row.data(), type_}, samples, y * width, width);
        }
        return {info_.size, std::move(samples)};
    }

private:
    std::uint64_t frameBytes() const { return rowBytes_ * info_.size.height; }

    void readBitmapHeader(std::uint64_t at) {
        constexpr const char* remedy = "save it from Phantom's software as unpacked grey, or as TIFF";
        const std::uint64_t compression = file_.littleEndianAt(4, 2);
        type_.bits = static_cast<int>(file_.littleEndianAt(at + 14, 2));
        if (compression == 1)
            throw Error("a JPEG-compressed cine cannot be read: {}", remedy);
        if (compression != 0 || type_.bits == 24 || type_.bits == 48)
            throw Error("a colour cine cannot be read: {}", remedy);
        if (file_.littleEndianAt(at + 16, 4) != 0)
            throw Error("a packed 10 or 12-bit cine cannot be read: {}", remedy);
        if (type_.bits != 8 && type_.bits != 16)
            throw Error("the cine header is damaged: it claims {}-bit pixels", type_.bits);
        info_ = {.format = "Phantom cine",
                 .samples = type_.name(),
                 .size = checkedSize(file_.littleEndianAt(at + 4, 4), file_.littleEndianAt(at + 8, 4))};

        rowBytes_ = info_.size.width * (type_.bits / 8);
        const std::uint64_t paddedRowBytes = (rowBytes_ + 3) / 4 * 4;
        if (file_.littleEndianAt(at + 20, 4) == paddedRowBytes * info_.size.height)
            rowBytes_ = paddedRowBytes;

        // Phantom's largest pixel is 28 µm. Anything much coarser is a screen's or a printer's.
        constexpr std::uint64_t fewestPixelsPerMetre = 25'000;
        if (const std::uint64_t density = file_.littleEndianAt(at + 24, 4); density >= fewestPixelsPerMetre)
            info_.optics.pixel = 1.0 / density;
    }

    /// The oldest files have only the 16-bit rate at the start of this block.
    void readSetup(std::uint64_t at) {
        constexpr std::uint64_t rateOffset = 768;
        if (at == 0 || at + 144 > file_.size() || file_.read(at + 140, 2) != "ST")
            return;
        const bool hasLongRate = file_.littleEndianAt(at + 142, 2) >= rateOffset + 4;
        info_.frameRate =
            hasLongRate ? file_.littleEndianAt(at + rateOffset, 4) : file_.littleEndianAt(at, 2);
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
    std::uint64_t rowBytes_ = 0;
};

} // namespace

Format cineFormat() {
    return {"Phantom cine", {{"CI"}}, {".cine"}, Format::Contents::Film, openAs<CineSource>};
}

} // namespace hololoupe
