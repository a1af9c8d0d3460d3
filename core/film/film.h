#pragma once

#include "core/formats/frame_source.h"

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <set>

namespace hololoupe {

/// A frame source that threads can share, with the frames that were last asked for kept in memory.
class Film {
public:
    static constexpr std::size_t mostCachedBytes = std::size_t{256} << 20;
    static constexpr std::size_t mostCachedFrames = 400;

    explicit Film(std::unique_ptr<FrameSource> source, std::size_t cacheBytes = mostCachedBytes);

    /// These two never wait for a read.
    SourceInfo info() const;
    std::string nameOf(int frame) const;

    bool rescan();
    void requireUnchanged();

    /// The same image for as long as it stays in the cache.
    std::shared_ptr<const Image> frame(int index, Channel channel);

    /// True if that frame is in the cache, or on its way there.
    bool hasOrReads(int index, Channel channel);
    /// For a pass over the whole film, which would only flush the cache.
    std::shared_ptr<const Image> frameInPassing(int index, Channel channel);

private:
    struct Cached {
        int index;
        Channel channel;
        std::shared_ptr<const Image> image;
    };

    /// One thread at a time has the claim to read a frame into the cache, so that none is read twice.
    class Claim;

    std::unique_lock<std::mutex> waitForSource();
    void takeNoteOfSource();
    std::shared_ptr<const Image> lookUp(int index, Channel channel);
    void keep(Cached frame);

    std::mutex queue_, reading_;
    std::unique_ptr<FrameSource> source_; ///< Guarded by `reading_`.

    mutable std::mutex mutex_; ///< Guards the rest, and is never held during a read.
    SourceInfo info_{.frames = 0};
    std::map<int, std::string> names_; ///< By the first frame that bears each.
    std::list<Cached> cache_;          ///< The latest used comes first.
    std::set<int> claimed_;
    std::condition_variable claimEnded_;
    std::size_t cachedBytes_ = 0;
    std::size_t cacheLimit_;
};

} // namespace hololoupe
