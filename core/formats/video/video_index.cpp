#include "core/formats/video/video_index.h"

#include "core/base/error.h"
#include "core/base/image.h"
#include "core/formats/video/ffmpeg.h"
#include "core/platform/child_process.h"

#include "core/base/json_reader.h"
#include "core/base/text.h"
#include <algorithm>
#include <numeric>
#include <optional>

namespace hololoupe {
namespace {

struct VideoPacket {
    std::optional<std::int64_t> shownAt;
    std::optional<std::int64_t> decodedAt;
    std::uint64_t bytes = 0;
    bool key = false;
    bool hidden = false; ///< Needed to decode others, but cut out of the film.
};

struct VideoProbe {
    nlohmann::json stream = nlohmann::json::object();
    std::vector<VideoPacket> packets;
    std::string complaint; ///< The first error that ffprobe told.

    std::string text(const char* key) const { return stream.value(key, "unknown"); }
};

VideoPacket packetOf(const nlohmann::json& fields) {
    const auto time = [&](const char* key) {
        return fields.contains(key) ? std::optional(fields[key].get<std::int64_t>()) : std::nullopt;
    };
    const std::string flags = fields.value("flags", "");
    return {.shownAt = time("pts"),
            .decodedAt = time("dts"),
            .bytes = numberIn<std::uint64_t>(fields.value("size", "")).value_or(0),
            .key = flags.find('K') != std::string::npos,
            .hidden = flags.find('D') != std::string::npos};
}

std::string firstComplaintIn(std::string_view log) {
    for (const std::string_view line : split(log, '\n'))
        for (const std::string_view sign : {"[error] ", "[fatal] ", "] Packet corrupt"})
            if (line.find(sign) != std::string_view::npos)
                return std::string(line.substr(line.rfind("] ") + 2));
    return {};
}

VideoProbe probeVideo(const InputFile& file, std::string_view options = {}) {
    ChildProcess ffprobe =
        FfmpegCommand("ffprobe")
            .add("-v level+warning -fflags +discardcorrupt -select_streams V:0 -of json=compact=1 "
                 "-show_entries "
                 "packet=pts,dts,size,flags:stream=codec_name,width,height,pix_fmt,has_b_frames,"
                 "avg_frame_rate,r_frame_rate,time_base,nb_frames,color_range")
            .add(options)
            .addInput(file)
            .start();
    nlohmann::json told = jsonObjectIn(ffprobe.readToEnd());
    VideoProbe probe{.complaint = firstComplaintIn(ffprobe.takeLog())};
    if (!told["streams"].empty())
        probe.stream = told["streams"].front();
    for (const nlohmann::json& packet : told["packets"])
        probe.packets.push_back(packetOf(packet));
    if (!probe.packets.empty() && probe.text("pix_fmt") != "unknown")
        return probe;
    if (probe.complaint.empty())
        throw Error("the file holds no video that ffmpeg can decode");
    throw Error("the video is cut short or damaged ({})", probe.complaint);
}

double probeRatio(const std::string& text) {
    const std::vector<std::string_view> terms = split(text, '/');
    const double denominator = numberIn(terms.back()).value_or(0);
    return denominator > 0 ? numberIn(terms.front()).value_or(0) / denominator : 0;
}

VideoIndex describeVideo(const VideoProbe& probe) {
    const double nominal = probeRatio(probe.text("r_frame_rate")),
                 average = probeRatio(probe.text("avg_frame_rate"));
    return {.size = checkedSize(probe.stream.value("width", 0), probe.stream.value("height", 0)),
            .pixelFormat = probe.text("pix_fmt"),
            .frameRate = average > 0 ? average : nominal,
            .tick = probeRatio(probe.text("time_base")),
            .damaged = !probe.complaint.empty()};
}

/// ffmpeg presents grey H.264 as colour. Unless its range is marked, it would also stretch and clip it.
bool isUnmarkedGreyH264(const InputFile& file, const VideoProbe& probe) {
    if (probe.text("codec_name") != "h264" || probe.text("color_range") != "unknown")
        return false;
    ChildProcess ffmpeg = FfmpegCommand("ffmpeg")
                              .addInput(file)
                              .add("-nostdin -map 0:V:0 -c copy -bsf:v trace_headers -frames:v 1 -f null -")
                              .start();
    ffmpeg.readToEnd();
    return replacing(ffmpeg.takeLog(), " ", "").find("chroma_format_idc1=0") != std::string::npos;
}

/// Listing packets reads the whole file, and an uncompressed AVI is often larger than memory. Its header
/// will do, when the file's length shows that no frame was dropped or cut off.
std::optional<VideoIndex> indexPlainAvi(const InputFile& file) {
    if (file.read(0, 4) != "RIFF")
        return std::nullopt;
    const VideoProbe probe = probeVideo(file, "-read_intervals %+#1");
    const VideoPacket& first = probe.packets.front();
    const int frames = numberIn<int>(probe.text("nb_frames")).value_or(0);
    if (probe.text("codec_name") != "rawvideo" || frames < 1 || first.decodedAt != 0)
        return std::nullopt;
    constexpr std::uint64_t chunkHeaderBytes = 8;
    const std::uint64_t needed = (first.bytes + chunkHeaderBytes) * frames;
    if (needed > file.size() || needed < std::uint64_t{64} << 20) // A small one is listed in no time.
        return std::nullopt;
    VideoIndex index = describeVideo(probe);
    index.frames = frames;
    index.times.resize(frames);
    std::iota(index.times.begin(), index.times.end(), 0);
    index.keyTimes = index.times;
    return index;
}

} // namespace

VideoIndex indexVideo(const InputFile& file) {
    if (const auto index = indexPlainAvi(file))
        return *index;
    const VideoProbe probe = probeVideo(file);
    const bool reordered = probe.stream.value("has_b_frames", 0) > 0;
    VideoIndex index = describeVideo(probe);
    index.lumaOnly = isUnmarkedGreyH264(file, probe);
    for (const VideoPacket& packet : probe.packets) {
        const auto time = packet.shownAt || reordered ? packet.shownAt : packet.decodedAt;
        index.frames += packet.hidden ? 0 : 1;
        if (time && !packet.hidden)
            index.times.push_back(*time);
        if (time && packet.key)
            index.keyTimes.push_back(*time);
    }
    if (index.frames == 0)
        throw Error("the video has no frames");
    std::ranges::sort(index.times);
    std::ranges::sort(index.keyTimes);
    if (std::ssize(index.times) != index.frames) {
        index.times.clear();
    } else if (std::ranges::adjacent_find(index.times) != index.times.end()) {
        // Matroska counts in milliseconds, and ffprobe never gives a faster film more than 1000 a second.
        const double seconds = (index.times.back() - index.times.front()) * index.tick;
        index.frameRate = seconds > 0 ? (index.frames - 1) / seconds : 0;
        index.times.clear();
    }
    return index;
}

} // namespace hololoupe
