#include "core/film/read_ahead.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace hololoupe {

ReadAhead::ReadAhead(Film& film) : film_(film) {
    // Only files of one frame each are decoded side by side. The frames of one file are best read in their
    // order.
    const bool hasFileEach = film.nameOf(0) != film.nameOf(1) && film.info().frames > 1;
    const std::size_t count = hasFileEach ? std::clamp<std::size_t>(coreCount() / 2, 1, 6) : 1;
    while (threads_.size() < count)
        threads_.emplace_back([this](const std::stop_token& stop) { run(stop); });
}

void ReadAhead::follow(int frame, Channel channel, std::size_t frameBytes, int lead) {
    // No more than a small part of the cache, or it would push out what it has just read.
    const auto steps = static_cast<int>(std::min<std::size_t>(8, Film::mostCachedBytes / 4 / frameBytes));
    const int frames = film_.info().frames;

    const std::scoped_lock lock(mutex_);
    const std::int64_t step = frame - last_.value_or(frame);
    last_ = frame;
    channel_ = channel;
    if (step == 0)
        return;
    wanted_.clear();
    const auto want = [&](std::int64_t index) {
        if (index >= 0 && index < frames && !film_.hasOrReads(static_cast<int>(index), channel))
            wanted_.push_back(static_cast<int>(index));
    };
    for (int count = 1; count <= steps; ++count) {
        want(frame + count * step);
        if (lead > 0)
            want(frame + count * step + (step > 0 ? lead : -lead));
    }
    wake_.notify_all();
}

void ReadAhead::run(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, stop, [this] { return !wanted_.empty(); }))
            return;
        const int frame = wanted_.front();
        const Channel channel = channel_;
        wanted_.pop_front();
        lock.unlock();
        try {
            film_.frame(frame, channel);
        } catch (const std::exception&) {
            continue; // Whoever asks for this frame will be told the cause.
        }
    }
}

} // namespace hololoupe
