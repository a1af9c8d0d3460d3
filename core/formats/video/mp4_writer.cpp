#include "core/base/text.h"
#include "core/formats/video/ffmpeg.h"

namespace hololoupe {
namespace {

/// H.264 plays everywhere, but some builds of ffmpeg come without its encoder.
const char* codecArguments() {
    const std::string encoders = FfmpegCommand("ffmpeg").add("-hide_banner -encoders").start().readToEnd();
    return encoders.find(" libx264 ") != std::string::npos ? "-c:v libx264 -crf 14 -preset fast"
                                                           : "-c:v mpeg4 -q:v 2";
}

/// In ffmpeg's own format for metadata, since a recipe can be longer than a command line.
std::string commentMetadata(std::string_view comment) {
    std::string text = ";FFMETADATA1\ncomment=";
    for (const char letter : comment) {
        if (std::string_view("=;#\\\n").find(letter) != std::string_view::npos)
            text += '\\';
        text += letter;
    }
    return text + "\n";
}

class Mp4Writer final : public PictureWriter {
public:
    Mp4Writer(const std::filesystem::path& path, const PictureLayout& layout)
        : layout_(layout), file_(path), metadata_(path) {
        metadata_.write(commentMetadata(layout.record));
    }

    /// Waiting for each picture to be taken is what bounds the memory.
    void append(const Bitmap& picture) override {
        if (!encoder_)
            start(picture);
        if (!encoder_->write(std::as_bytes(std::span(picture.bytes)), layout_.progress)) {
            complete();
            file_.fail("ffmpeg stopped before the last picture");
        }
    }

    AtomicFile& complete() override {
        const int status = encoder_->finish(layout_.progress);
        // Some versions report a full disk and still exit with 0. Nothing but errors is printed.
        const std::string log = encoder_->takeLog();
        if (!log.empty())
            file_.fail("ffmpeg failed: " + replacing(std::string(trimmed(log)), "\n", " "));
        if (status != 0)
            file_.fail(fmt::format("ffmpeg failed: it ended with status {}", status));
        return file_;
    }

private:
    void start(const Bitmap& first) {
        command_.add(fmt::format("-nostdin -loglevel error -f rawvideo -pixel_format {} -video_size {}x{} "
                                 "-framerate {:.9f} -i pipe:0",
                                 first.kind == Bitmap::Kind::Rgb8 ? "rgb24" : "gray", first.size.width,
                                 first.size.height, layout_.frameRate));
        command_.add("-f ffmetadata -i")
            .addFile(metadata_.temporaryPath())
            .add("-map 0:v -map_metadata 1")
            .add(codecArguments());
        // 4:2:0 needs even sides, and players guess at the colours unless they are told.
        command_.add("-vf format=rgb24,pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,"
                     "setparams=color_primaries=bt709:color_trc=bt709 -pix_fmt yuv420p "
                     "-colorspace bt709 -color_primaries bt709 -color_trc bt709");
        command_.add("-movflags +faststart -f mp4 -y").addFile(file_.temporaryPath());
        // NOLINTNEXTLINE(modernize-make-unique): a ChildProcess cannot be moved.
        encoder_.reset(new ChildProcess(command_.start()));
    }

    PictureLayout layout_;
    FfmpegCommand command_{"ffmpeg"};
    AtomicFile file_;
    AtomicFile metadata_; ///< It is never committed, so it leaves no trace.
    std::unique_ptr<ChildProcess> encoder_;
};

} // namespace

std::unique_ptr<PictureWriter> createMp4Writer(const std::filesystem::path& path,
                                               const PictureLayout& layout) {
    return std::make_unique<Mp4Writer>(path, layout);
}

} // namespace hololoupe
