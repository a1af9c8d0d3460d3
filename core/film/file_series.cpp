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
    std::exception_ptr firstProblem;
    for (auto file = files.begin(); file != files.end() && opinions.size() < mostOpinions; ++file) {
        try {
            const SourceInfo info = openOneFile(*file, options)->info();
            const auto same = std::ranges::find(opinions, info.size, &SourceInfo::size);
            if (same == opinions.end()) {
                opinions.push_back(info);
                continue;
            }
            // A wavelength that differs from file to file is left to the user.
            if (info.optics.wavelength > 0 && info.optics.wavelength != same->optics.wavelength)
                same->optics.wavelength = 0;
            return *same;
        } catch (const Error&) {
            if (!firstProblem)
                firstProblem = std::current_exception();
        }
    }
    if (opinions.empty())
        std::rethrow_exception(firstProblem);
    return opinions.front();
}

void requireLikeOthers(const std::filesystem::path& file, const SourceInfo& own, Size size, bool isComplex) {
    if (own.size != size)
        throw Error("{}: it is {} x {} pixels, and the other frames {} x {}", file.string(), own.size.width,
                    own.size.height, size.width, size.height);
    if (own.complex != isComplex)
        throw Error("{}: it is {}, and the other frames are not", file.string(),
                    own.complex ? "complex" : "real");
}

/// The axes of a file that is one of a set. There are none for any other file, or for one that cannot be
/// read.
std::vector<Axis> axesInSet(const std::filesystem::path& file) try {
    const FileParts parts = openOneFile(file, {{.selection = {.isAsStored = true}}})->info().parts;
    return parts.isOneOfSet ? parts.axes : std::vector<Axis>();
} catch (const Error&) {
    return {};
}

/// Micro-Manager gives each position a file of its own, or even each plane. This keeps the files that the
/// selection passes through, and returns the axes of them all.
std::optional<FileParts> keepSelected(std::vector<std::filesystem::path>& files, const Reading& reading) {
    FileParts all{.axes = reading.selection.isAsStored || reading.raw ? std::vector<Axis>()
                                                                      : axesInSet(files.front())};
    if (all.axes.empty())
        return std::nullopt;
    const std::filesystem::path first = files.front();
    std::erase_if(files, [&](const std::filesystem::path& file) {
        bool isOutside = false;
        for (std::size_t index = 0; const Axis& own : axesInSet(file)) {
            Axis& whole = all.axes.at(index++);
            const int end = std::max(whole.first + whole.length, own.first + own.length);
            whole.first = std::min(whole.first, own.first);
            whole.length = end - whole.first;
            const auto place = reading.selection.places.find(own.name);
            isOutside |= place != reading.selection.places.end() && !own.holds(place->second);
        }
        return isOutside;
    });
    try {
        static_cast<void>(Course(all, reading.selection));
    } catch (const Unsettled& open) {
        throw Unsettled(open.topic, all,
                        fmt::format("{} and the files with it: {}", first.string(), open.cause));
    }
    if (files.empty())
        throw Error("{} and the files with it hold no plane of {}", first.string(),
                    selectionText(reading.selection));
    return all;
}

} // namespace

FileSeries::FileSeries(std::vector<std::filesystem::path> files, SourceOptions options)
    : options_(std::move(options)) {
    const std::optional<FileParts> ofSet = keepSelected(files, options_.reading);
    info_ = typicalInfoOf(files, options_);
    info_.parts = ofSet.value_or(info_.parts);
    if (ofSet && !Course(*ofSet, options_.reading.selection).runsInTime())
        info_.frameRate = 0;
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
    if (members_.size() + files.size() > 1)
        info_.times.reset(); // They are those of one file.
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
    } catch (const Unsettled& open) {
        if (open.topic != Unsettled::Topic::Layout)
            throw;
        return 1;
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
    requireLikeOthers(file, open_->info(), info_.size, info_.complex);
    return open_->read(frame - firstFrame, channel);
}

std::function<Image()> FileSeries::readerOf(int frame, Channel channel) const {
    if (frame < 0 || frame >= info_.frames || info_.frames != std::ssize(members_))
        return {};
    return [member = members_[frame], options = options_, size = info_.size, isComplex = info_.complex,
            channel] {
        const std::unique_ptr<FrameSource> source = openOneFile(member.file, options);
        member.stamp.requireCurrent(member.file);
        requireLikeOthers(member.file, source->info(), size, isComplex);
        return source->read(0, channel);
    };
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
