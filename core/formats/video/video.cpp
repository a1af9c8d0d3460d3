#include "core/base/error.h"
#include "core/formats/samples.h"
#include "core/formats/video/ffmpeg.h"
#include "core/formats/video/video_index.h"
#include "core/platform/child_process.h"

#include "core/formats/format.h"
#include <algorithm>
#include <cmath>

namespace hololoupe {
namespace {

/// The form in which ffmpeg is asked for frames: the one that changes the stored values least.
struct VideoLayout {
    bool grey = false;
    int bits = 8;

    explicit VideoLayout(const VideoIndex& index) {
        const std::string& stored = index.pixelFormat;
        grey = index.lumaOnly || stored.starts_with("gray") || stored.starts_with("ya");
        // The depth stands before the byte order: for one sample in yuv420p10le, and for a pixel in rgb48le.
        if (!stored.ends_with("le") && !stored.ends_with("be"))
            return;
        const std::string_view name(stored.data(), stored.size() - 2);
        const int depth = numberIn<int>(name.substr(name.find_last_not_of("0123456789") + 1)).value_or(0);
        if (depth == 9 || depth == 10 || depth == 12 || depth == 14 || depth == 16)
            bits = depth;
        else if (depth == 32 || depth == 48 || depth == 64)
            bits = 16;
    }

    std::string name() const {
        if (bits == 8)
            return grey ? "gray" : "rgb24";
        return fmt::format("{}{}le", grey ? "gray" : "gbrp", bits);
    }

    std::size_t frameBytes(Size size) const { return size.area() * (grey ? 1 : 3) * (bits > 8 ? 2 : 1); }

    std::vector<Image> planesOf(const std::byte* bytes, Size size) const {
        const SampleType type{.bits = bits > 8 ? 16 : 8};
        if (grey)
            return {unpackPlane({bytes, type}, size)};
        std::vector<Image> planes;
        for (const std::size_t colour : {0, 1, 2})
            planes.push_back(unpackPlane(bits == 8
                                             ? StoredSamples{bytes, type, colour, 3}
                                             : StoredSamples{bytes, type, (colour + 2) % 3 * size.area()},
                                         size));
        return greyIfEqual(std::move(planes));
    }
};

/// ffmpeg 5.1 gave the option a new name, and 9 dropped the old one.
const char* frameTimingOption() {
    static const bool isNew =
        FfmpegCommand("ffmpeg").add("-hide_banner -h long").start().readToEnd().find("-fps_mode") !=
        std::string::npos;
    return isNew ? "-fps_mode" : "-vsync";
}

/// One run of ffmpeg, from a frame to the end of the film.
class VideoDecoder {
public:
    VideoDecoder(const InputFile& file, const VideoIndex& index, const VideoLayout& layout, int first)
        : index_(index), ffmpeg_(commandFor(file, layout, first).start()),
          bytes_(layout.frameBytes(index.size)), frame_(first - 1) {}

    /// Whether going on to a frame is likely to be quicker than starting anew.
    bool isNear(int frame) const {
        constexpr int framesWorthAStart = 16;
        return frame >= frame_ && (frame - frame_ <= framesWorthAStart || index_.times.empty() ||
                                   keyTimeFor(frame) <= index_.times[std::max(frame_, 0)]);
    }

    const std::byte* advanceTo(int frame) {
        while (frame_ < frame && ffmpeg_.read(bytes_) == bytes_.size())
            frame_ = index_.times.empty() ? frame_ + 1 : identifyFrame();
        if (frame_ != frame)
            throw Error("frame {} is damaged or missing: ffmpeg cannot decode it{}", frame, lastComplaint());
        return bytes_.data();
    }

private:
    std::string lastComplaint() {
        const std::string log = log_ + ffmpeg_.takeLog();
        std::vector<std::string_view> lines = split(log, '\n');
        std::erase_if(lines, [](std::string_view line) {
            return line.empty() || line.starts_with("frame:") || line == "k=v";
        });
        return lines.empty() ? "" : fmt::format(" ({})", lines.back());
    }

    std::optional<std::int64_t> keyTimeFor(int frame) const {
        const auto after = std::ranges::upper_bound(index_.keyTimes, index_.times[frame]);
        return after == index_.keyTimes.begin() ? std::nullopt : std::optional(*std::prev(after));
    }

    FfmpegCommand commandFor(const InputFile& file, const VideoLayout& layout, int first) const {
        FfmpegCommand command("ffmpeg");
        command.add("-v error -nostdin -noautorotate -copyts");
        std::string filters = fmt::format("select='gte(n,{})'", first);
        if (!index_.times.empty()) {
            if (const auto key = keyTimeFor(first); key && *key > index_.times.front())
                command.add(fmt::format("-noaccurate_seek -seek_timestamp 1 -ss {:.0f}us",
                                        std::ceil(*key * index_.tick * 1e6)));
            // Each frame's time goes to the log, but only if the frame has some metadata to print with it.
            filters = fmt::format(R"(select='gte(pts,{})',metadata=add:key=k:value=v,)"
                                  R"(metadata=print:key=k:direct=1:file='pipe\:2')",
                                  index_.times[first]);
        }
        if (index_.lumaOnly)
            filters += ",extractplanes=y";
        return command.addInput(file).add(
            fmt::format("-vf {} -pix_fmt {} -s {}x{} {} passthrough -map 0:V:0 -sws_flags "
                        "accurate_rnd+full_chroma_int+bicubic -f rawvideo pipe:1",
                        filters, layout.name(), index_.size.width, index_.size.height, frameTimingOption()));
    }

    /// By its time, since counting would shift every frame behind one that ffmpeg drops as damaged.
    int identifyFrame() {
        constexpr std::string_view label = " pts:";
        log_ += ffmpeg_.takeLog();
        const std::size_t line = log_.find(label, log_.find("frame:"));
        log_.erase(0, line == std::string::npos ? line : line + label.size());
        const auto ticks = numberIn<std::int64_t>(log_.substr(0, log_.find(' ')));
        if (!ticks)
            throw Error("ffmpeg did not tell the time of frame {}", frame_ + 1);
        log_.erase(0, log_.find('\n'));
        return static_cast<int>(std::ranges::lower_bound(index_.times, *ticks) - index_.times.begin());
    }

    const VideoIndex& index_;
    ChildProcess ffmpeg_;
    std::vector<std::byte> bytes_;
    int frame_;       ///< The one in bytes_.
    std::string log_; ///< From the time of the next frame on.
};

class VideoSource final : public FrameSource {
public:
    explicit VideoSource(InputFile file)
        : file_(std::move(file)), index_(indexVideo(file_)),
          layout_(index_), info_{.format = "Video",
                                 .samples = SampleType{.bits = layout_.bits}.name(),
                                 .size = index_.size,
                                 .frames = index_.frames,
                                 .colour = startsInColour(),
                                 .frameRate = index_.frameRate} {
        if (!index_.times.empty()) {
            std::vector<double> seconds(index_.times.size());
            std::ranges::transform(index_.times, seconds.begin(), [this](std::int64_t ticks) {
                return (ticks - index_.times.front()) * index_.tick;
            });
            info_.takeTimes(std::move(seconds), index_.tick < 0.002 ? index_.tick : 0);
        }
        if (index_.damaged)
            info_.warnings.push_back(
                {cutShortCode, "The file is cut short or damaged, so frames may be missing."});
    }

    const SourceInfo& info() const override { return info_; }
    Image read(int frame, Channel channel) override { return channelOf(planesOf(frame), channel); }

private:
    /// Most codecs store a grey film as colour.
    bool startsInColour() {
        try {
            return !layout_.grey && planesOf(0).size() > 1;
        } catch (const Error&) {
            return true; // Reading that frame will tell the cause.
        }
    }

    std::vector<Image> planesOf(int frame) {
        if (!decoder_ || !decoder_->isNear(frame))
            decoder_.emplace(file_, index_, layout_, frame);
        try {
            return layout_.planesOf(decoder_->advanceTo(frame), index_.size);
        } catch (const Error&) {
            decoder_.reset();
            throw;
        }
    }

    InputFile file_;
    VideoIndex index_;
    VideoLayout layout_;
    std::optional<VideoDecoder> decoder_;
    SourceInfo info_;
};

} // namespace

Format videoFormat() {
    return {
        .name = "AVI/MP4/MOV/MKV",
        .signatures = {{"AVI ", 8}, {"\x1a\x45\xdf\xa3"}, {"ftyp", 4}, {"moov", 4}, {"mdat", 4}, {"wide", 4}},
        .extensions = {".avi", ".mp4", ".mov", ".mkv"},
        .contents = Format::Contents::Film,
        .open = openAs<VideoSource>,
        .readRecord = recordInMp4,
        .exported = {{.extensions = {".mp4"},
                      .title = "MP4: a film of the pictures",
                      .createPictureWriter = createMp4Writer,
                      .isFilm = true}}};
}

} // namespace hololoupe
