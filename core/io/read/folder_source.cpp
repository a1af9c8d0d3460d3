#include "core/io/read/file_names.h"
#include "core/io/read/file_series.h"
#include "core/io/read/formats.h"
#include "core/io/read/own_exports.h"
#include "core/model/error.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace hololoupe {
namespace {

using FileTime = std::filesystem::file_time_type;

FileTime changeTimeOf(const std::filesystem::path& path) {
    std::error_code gone;
    return last_write_time(path, gone);
}

/// FAT keeps times in steps of two seconds, within which a second change leaves no trace.
bool isRecent(FileTime time) {
    return time > FileTime::clock::now() - std::chrono::seconds(3);
}

bool decodesWhole(const std::filesystem::path& file) {
    try {
        const auto source = openOneFile(file);
        source->read(source->info().frames - 1, Channel::Green);
        return std::ranges::none_of(source->info().warnings, [](const std::string& text) {
            return text.starts_with(cutShortWarning);
        });
    } catch (const Error&) {
        return false;
    }
}

std::string unfinishedWarning(const std::filesystem::path& file) {
    return fmt::format("left out {}, which is damaged or still being written", file.filename().string());
}

/// A file that is not a frame yet.
class Arrival {
public:
    /// True once it has not changed since the last call, and decodes. A failure is retried after a change.
    bool isComplete(const std::filesystem::path& file) {
        std::error_code gone;
        const std::pair state(file_size(file, gone), changeTimeOf(file));
        if (std::exchange(state_, state) != state) {
            tried_ = false;
            return false;
        }
        return !std::exchange(tried_, true) && decodesWhole(file);
    }

private:
    std::optional<std::pair<std::uintmax_t, FileTime>> state_;
    bool tried_ = false;
};

class FolderSource final : public FrameSource {
public:
    FolderSource(const std::filesystem::path& folder, const std::optional<std::string>& pattern)
        : folder_(folder), pattern_(pattern) {
        auto [files, skipped] = list();
        if (files.empty() && pattern)
            throw Error("{}: no file has this name with a number for the *", (folder / *pattern).string());
        if (files.empty())
            throw Error("{}: the folder holds no images{}", folder.string(),
                        skipped.empty() ? "" : " that can be read, only " + someNamesOf(skipped));
        if (auto recordings = recordingsAmong(files); !recordings.empty()) {
            files = std::move(recordings);
            skipsExports_ = true;
        }
        sortNaturally(files);
        const std::vector<std::filesystem::path> outsiders = outsidersAmong(files);
        startWith(files);
        if (!skipped.empty())
            series_->warnings().push_back("skipped " + someNamesOf(skipped));
        // Micro-Manager gives the first part of a film no number.
        const bool firstPartOnly =
            series_->hasParts() && outsiders.size() == 1 && outsiders[0].stem().extension() == ".ome";
        if (!outsiders.empty() && !firstPartOnly)
            series_->warnings().push_back(fmt::format(
                "took {} for frames too, though not numbered like the others", someNamesOf(outsiders)));
    }

    const SourceInfo& info() const override { return series_->info(); }
    Image read(int frame, Channel channel) override { return series_->read(frame, channel); }
    std::string nameOf(int frame) const override { return series_->nameOf(frame); }

    bool rescan() override {
        if (listedAt_ != changeTimeOf(folder_))
            noticeArrivals();
        std::vector<std::filesystem::path> completed;
        for (auto& [file, arrival] : arrivals_)
            if (arrival.isComplete(file) && !(skipsExports_ && isExport(file)))
                completed.emplace_back(file);
        sortNaturally(completed);
        for (const std::filesystem::path& file : completed) {
            arrivals_.erase(file);
            known_.insert(file);
            series_->append(file);
            std::erase(series_->warnings(), unfinishedWarning(file));
        }
        return !completed.empty();
    }

private:
    FolderListing list() {
        const FileTime changed = changeTimeOf(folder_);
        FolderListing listing = listFrames(folder_, pattern_);
        listedAt_ = isRecent(changed) ? std::nullopt : std::optional(changed);
        return listing;
    }

    /// Holds the last file back while a camera may be writing it.
    void startWith(std::vector<std::filesystem::path> files) {
        const std::filesystem::path last = files.back();
        const bool unfinished = files.size() > 1 && !decodesWhole(last);
        if (unfinished)
            files.pop_back();
        series_ = std::make_unique<FileSeries>(files);
        known_.insert(files.begin(), files.end());
        if (!unfinished)
            return;
        if (series_->hasParts() && !isRecent(changeTimeOf(last))) {
            series_->append(last); // What an interrupted recording left is worth having.
            known_.insert(last);
        } else {
            arrivals_.try_emplace(last);
            series_->warnings().push_back(unfinishedWarning(last));
        }
    }

    void noticeArrivals() {
        std::unordered_map<std::string, Arrival> present;
        for (const std::filesystem::path& file : list().files)
            if (!known_.contains(file.native()))
                present.emplace(file, arrivals_[file]);
        arrivals_ = std::move(present);
    }

    std::filesystem::path folder_;
    std::optional<std::string> pattern_;
    bool skipsExports_ = false;
    std::optional<FileTime> listedAt_; ///< The folder's time, when it proves that the listing still holds.
    std::unique_ptr<FileSeries> series_;
    std::unordered_set<std::string> known_;
    std::unordered_map<std::string, Arrival> arrivals_;
};

} // namespace

std::unique_ptr<FrameSource> openFolder(const std::filesystem::path& folder,
                                        const std::optional<std::string>& pattern) {
    return std::make_unique<FolderSource>(folder, pattern);
}

} // namespace hololoupe
