#include "core/film/film.h"

#include <algorithm>

namespace hololoupe {

class Film::Claim {
public:
    Claim(Film& film, int index) : film_(film), index_(index) {
        std::unique_lock lock(film.mutex_);
        film.claimEnded_.wait(lock, [&] { return film.claimed_.insert(index).second; });
    }
    ~Claim() {
        const std::scoped_lock lock(film_.mutex_);
        film_.claimed_.erase(index_);
        film_.claimEnded_.notify_all();
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;

private:
    Film& film_;
    int index_;
};

Film::Film(std::unique_ptr<FrameSource> source, std::size_t cacheBytes)
    : source_(std::move(source)), cacheLimit_(cacheBytes) {
    takeNoteOfSource();
}

SourceInfo Film::info() const {
    const std::scoped_lock lock(mutex_);
    return info_;
}

std::string Film::nameOf(int frame) const {
    const std::scoped_lock lock(mutex_);
    const auto next = names_.upper_bound(frame);
    return next == names_.begin() || frame >= info_.frames ? std::string() : std::prev(next)->second;
}

bool Film::rescan() {
    const auto turn = waitForSource();
    if (!source_->rescan())
        return false;
    takeNoteOfSource();
    return true;
}

void Film::requireUnchanged() {
    const auto turn = waitForSource();
    source_->requireUnchanged();
}

std::shared_ptr<const Image> Film::frame(int index, Channel channel) {
    if (auto image = lookUp(index, channel))
        return image;
    const Claim claim(*this, index);
    // The thread that was just served may have wanted the same frame.
    if (auto image = lookUp(index, channel))
        return image;
    auto image = frameInPassing(index, channel);
    keep({index, channel, image});
    return image;
}

std::shared_ptr<const Image> Film::frameInPassing(int index, Channel channel) {
    std::unique_lock turn = waitForSource();
    const std::function<Image()> reader = source_->readerOf(index, channel);
    if (reader)
        turn.unlock();
    return std::make_shared<const Image>(reader ? reader() : source_->read(index, channel));
}

bool Film::hasOrReads(int index, Channel channel) {
    if (lookUp(index, channel))
        return true;
    const std::scoped_lock lock(mutex_);
    return claimed_.contains(index);
}

std::unique_lock<std::mutex> Film::waitForSource() {
    // Whoever waits holds the queue, so that a thread which reads in a loop cannot keep taking the next turn.
    const std::scoped_lock place(queue_);
    return std::unique_lock(reading_);
}

void Film::takeNoteOfSource() {
    std::map<int, std::string> added;
    std::string previous;
    for (int frame = info().frames; frame < source_->info().frames; ++frame)
        if (std::string name = source_->nameOf(frame); name != previous)
            previous = added[frame] = std::move(name);

    const std::scoped_lock lock(mutex_);
    info_ = source_->info();
    names_.merge(added);
}

std::shared_ptr<const Image> Film::lookUp(int index, Channel channel) {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find_if(
        cache_, [&](const Cached& cached) { return cached.index == index && cached.channel == channel; });
    if (found == cache_.end())
        return nullptr;
    cache_.splice(cache_.begin(), cache_, found);
    return found->image;
}

void Film::keep(Cached frame) {
    const std::scoped_lock lock(mutex_);
    cachedBytes_ += frame.image->byteCount();
    cache_.push_front(std::move(frame));
    while (cache_.size() > mostCachedFrames || (cachedBytes_ > cacheLimit_ && cache_.size() > 1)) {
        cachedBytes_ -= cache_.back().image->byteCount();
        cache_.pop_back();
    }
}

} // namespace hololoupe
