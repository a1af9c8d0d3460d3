#include "core/film/file_series.h"

#include "core/base/error.h"
#include "core/film/file_names.h"

#include "core/film/sources.h"
#include "core/formats/registry.h"
#include <algorithm>

namespace hololoupe {
namespace {

/// The first of two files that agree on the size, so that an odd or a damaged one loses no other.
SourceInfo typicalInfoOf(std::vector<std::filesystem::path> files, const SourceOptions& options) {
    constexpr std::size_t mostOpinions = 5;
    // Strangers gather at the ends, so the middle is asked second.
    if (files.size() > 2)
        std::swap(files[1], files[files.size() / 2]);
    std::vector<SourceInfo> opinions;
    std::string firstProblem;
    for (auto file = files.begin(); file != files.end() && opinions.size() < mostOpinions; ++file) {
        try {
            const SourceInfo info = openOneFile(*file, options)->info();
            if (const auto same = std::ranges::find(opinions, info.size, &SourceInfo::size);
                same != opinions.end())
                return *same;
            opinions.push_back(info);
        } catch (const Error& problem) {
            if (firstProblem.empty())
                firstProblem = problem.what();
        }
    }
    if (opinions.empty())
        throw Error("{}", firstProblem);
    return opinions.front();
}

} // namespace

FileSeries::FileSeries(const std::vector<std::filesystem::path>& files, SourceOptions options)
    : options_(std::move(options)), info_(typicalInfoOf(files, options_)) {
    info_.times.reset(); // They are those of one file.
    info_.frames = 0;
    info_.warnings.clear();
    append(files);
}

std::vector<std::filesystem::path> FileSeries::files() const {
    std::vector<std::filesystem::path> all(members_.size());
    std::ranges::transform(members_, all.begin(), &Member::file);
    return all;
}

void FileSeries::append(const std::vector<std::filesystem::path>& files) {
    for (const std::filesystem::path& file : files) {
        members_.push_back({file, info_.frames, FileStamp(file)});
        info_.frames += countFramesOf(members_.back());
    }
    for (const Warning& outdated : info_.numbers.warnings())
        std::erase(info_.warnings, outdated);
    info_.numbers = info_.frames == std::ssize(members_) ? FrameNumbers(this->files()) : FrameNumbers();
    addWarnings(info_.warnings, info_.numbers.warnings());
}

/// A camera's files all have one length, which spares opening thousands of them.
int FileSeries::countFramesOf(const Member& member) {
    if (!mayHoldSeveralFrames(member.file) || member.stamp.bytes() == bytesOfOneFrame_)
        return 1;
    try {
        const SourceInfo part = openOneFile(member.file, options_)->info();
        for (const auto& [code, text] : part.warnings)
            info_.warnings.push_back({code, fmt::format("{}: {}", member.file.filename().string(), text)});
        if (part.frames == 1 && part.warnings.empty())
            bytesOfOneFrame_ = member.stamp.bytes();
        return part.frames;
    } catch (const Error&) {
        return 1; // Reading that frame will tell the cause.
    }
}

void FileSeries::requireUnchanged() const {
    for (const Member& member : members_)
        member.stamp.requireCurrent(member.file);
}

const FileSeries::Member& FileSeries::memberHolding(int frame) const {
    return *std::prev(std::ranges::upper_bound(members_, frame, {}, &Member::firstFrame));
}

Image FileSeries::read(int frame, Channel channel) {
    if (frame < 0 || frame >= info_.frames)
        throw Error("{} and the files with it: there is no frame {}: the frames are 0 to {}",
                    members_.front().file.string(), frame, info_.frames - 1);
    const auto& [file, firstFrame, stamp] = memberHolding(frame);
    if (file != openFile_) {
        open_ = openOneFile(file, options_);
        openFile_ = file;
    }
    stamp.requireCurrent(file);
    const SourceInfo& own = open_->info();
    if (own.size != info_.size)
        throw Error("{}: it is {} x {} pixels, and the other frames {} x {}", file.string(), own.size.width,
                    own.size.height, info_.size.width, info_.size.height);
    if (own.complex != info_.complex)
        throw Error("{}: it is {}, and the other frames are not", file.string(),
                    own.complex ? "complex" : "real");
    return open_->read(frame - firstFrame, channel);
}

std::string FileSeries::nameOf(int frame) const {
    return frame < 0 || frame >= info_.frames ? "" : memberHolding(frame).file.filename().string();
}

std::unique_ptr<FrameSource> openSources(const std::vector<std::filesystem::path>& files,
                                         const SourceOptions& options) {
    if (files.empty())
        throw Error("no file was given");
    if (files.size() == 1)
        return openSource(files.front(), options);
    return std::make_unique<FileSeries>(files, options);
}

} // namespace hololoupe
