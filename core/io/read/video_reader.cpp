#include "core/io/ffmpeg.h"
#include "core/io/read/child_process.h"
#include "core/io/read/formats.h"
#include "core/io/read/samples.h"
#include "core/io/read/video_index.h"
#include "core/model/error.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace hololoupe {
namespace {

/// The form in which ffmpeg is asked for frames: the one that changes the stored values least.
struct VideoLayout {
    bool grey = false;
    int bits = 8;

    explicit VideoLayout(const VideoIndex& index) {
        const QString& stored = index.pixelFormat;
        grey = index.lumaOnly || stored.startsWith("gray") || stored.startsWith("ya");
        const auto depth = QRegularExpression(R"((?:p|gray|ya|rgb|bgr)(9|10|12|14|16)[lb]e$)").match(stored);
        if (depth.hasMatch())
            bits = depth.captured(1).toInt();
        else if (stored.contains(QRegularExpression("(32|48|64)[lb]e$")))
            bits = 16;
    }

    QString name() const {
        if (bits == 8)
            return grey ? "gray" : "rgb24";
        return QString("%1%2le").arg(grey ? "gray" : "gbrp").arg(bits);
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
QString frameTimingOption() {
    static const bool isNew = ChildProcess(findFfmpegProgram("ffmpeg"), {"-hide_banner", "-h", "long"})
                                  .readToEnd()
                                  .find("-fps_mode") != std::string::npos;
    return isNew ? "-fps_mode" : "-vsync";
}

/// One run of ffmpeg, from a frame to the end of the film.
class VideoDecoder {
public:
    VideoDecoder(const InputFile& file, const VideoIndex& index, const VideoLayout& layout, int first)
        : index_(index), ffmpeg_(findFfmpegProgram("ffmpeg"), argumentsFor(file, layout, first)),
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
        const QStringList lines = (log_ + QString::fromStdString(ffmpeg_.takeLog()))
                                      .split('\n')
                                      .filter(QRegularExpression("^(?!frame:|k=v$)."));
        return lines.empty() ? "" : " (" + lines.last().toStdString() + ")";
    }

    std::optional<std::int64_t> keyTimeFor(int frame) const {
        const auto after = std::ranges::upper_bound(index_.keyTimes, index_.times[frame]);
        return after == index_.keyTimes.begin() ? std::nullopt : std::optional(*std::prev(after));
    }

    QStringList argumentsFor(const InputFile& file, const VideoLayout& layout, int first) const {
        QStringList arguments = {"-v", "error", "-nostdin", "-noautorotate", "-copyts"};
        QString filters = QString("select='gte(n,%1)'").arg(first);
        if (!index_.times.empty()) {
            if (const auto key = keyTimeFor(first); key && *key > index_.times.front())
                arguments << QString("-noaccurate_seek -seek_timestamp 1 -ss %1us")
                                 .arg(std::ceil(*key * index_.tick * 1e6), 0, 'f', 0)
                                 .split(' ');
            // Each frame's time goes to the log, but only if the frame has some metadata to print with it.
            filters = QString(R"(select='gte(pts,%1)',metadata=add:key=k:value=v,)"
                              R"(metadata=print:key=k:direct=1:file='pipe\:2')")
                          .arg(index_.times[first]);
        }
        if (index_.lumaOnly)
            filters += ",extractplanes=y";
        return arguments << videoInputArguments(file) << "-vf" << filters << "-pix_fmt" << layout.name()
                         << "-s" << QString("%1x%2").arg(index_.size.width).arg(index_.size.height)
                         << frameTimingOption()
                         << QString("passthrough -map 0:V:0 -sws_flags accurate_rnd+full_chroma_int+bicubic "
                                    "-f rawvideo pipe:1")
                                .split(' ');
    }

    /// By its time, since counting would shift every frame behind one that ffmpeg drops as damaged.
    int identifyFrame() {
        static const QRegularExpression stamp(R"(frame:\d+ +pts:(-?\d+) )");
        log_ += QString::fromStdString(ffmpeg_.takeLog());
        const QRegularExpressionMatch match = stamp.match(log_);
        if (!match.hasMatch())
            throw Error("ffmpeg did not tell the time of frame {}", frame_ + 1);
        const auto time = std::ranges::lower_bound(index_.times, match.captured(1).toLongLong());
        log_ = log_.mid(match.capturedEnd());
        return static_cast<int>(time - index_.times.begin());
    }

    const VideoIndex& index_;
    ChildProcess ffmpeg_;
    std::vector<std::byte> bytes_;
    int frame_;   ///< The one in bytes_.
    QString log_; ///< From the time of the next frame on.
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

std::unique_ptr<FrameSource> openVideo(InputFile file) {
    return std::make_unique<VideoSource>(std::move(file));
}

} // namespace hololoupe
