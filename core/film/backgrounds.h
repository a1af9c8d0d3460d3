#pragma once

#include "core/film/average_cache.h"
#include "core/film/film.h"

#include <atomic>
#include <chrono>

namespace hololoupe {

/// Makes the backgrounds and dark frames for one film, from the film itself or from other files.
/// Any thread may use it.
class Backgrounds {
public:
    /// `name` is the film's, for messages. Its `reading` also serves for another file that needs one.
    Backgrounds(Film& film, std::string name, Reading reading = {})
        : film_(film), name_(std::move(name)), reading_(std::move(reading)) {}

    /// Null for none.
    std::shared_ptr<const Image> imageOf(const Background& background, int frame, Channel channel,
                                         const Progress& progress);

    void forgetAverages();

    void supply(const std::filesystem::path& name, std::shared_ptr<FrameSource> source);
    /// Null for the name of a file.
    std::shared_ptr<FrameSource> suppliedAs(const std::filesystem::path& name) const;
    /// The frames that the average of this source had to do without.
    Warnings leftOutOf(const Background& source) const;

private:
    struct Seen {
        std::size_t revision = 0;
        std::chrono::steady_clock::time_point trustedUntil;
    };

    std::shared_ptr<const Image> ofFilm(const Background& background, int frame, Channel channel,
                                        const Progress& progress);
    std::unique_ptr<FrameSource> open(const Background& background) const;
    std::shared_ptr<const Image> ofFile(const Background& background, Channel channel,
                                        const Progress& progress);
    std::size_t revisionNowOf(const std::filesystem::path& file);
    Footage footageOf(const std::string& name, const SourceInfo& info, decltype(Footage::read) read);

    Film& film_;
    std::string name_;
    Reading reading_;
    AverageCache cache_;
    std::atomic<std::size_t> filmRevision_ = 0;

    mutable std::mutex mutex_; ///< Guards the rest.
    std::map<std::filesystem::path, std::shared_ptr<FrameSource>> supplied_;
    std::map<std::filesystem::path, Seen> seen_;
    std::map<std::pair<std::string, int>, std::string> leftOut_; ///< The cause, by the film and its frame.
};

} // namespace hololoupe
