#pragma once

#include "core/base/progress.h"

#include <deque>
#include <functional>
#include <future>
#include <stop_token>

namespace hololoupe {

/// Does pieces of work side by side, and finishes them on the caller's thread in the order in which they
/// came. Each lane holds one piece at a time, which bounds the memory.
class Conveyor {
public:
    using Finish = std::function<void()>;
    /// The progress only tells a piece that the conveyor is gone. What the piece throws reaches the caller in
    /// the piece's turn. The result may be empty.
    using Work = std::function<Finish(std::size_t lane, const Progress&)>;

    /// With no lanes, each piece is done at once on the caller's thread. `whileWaiting` may throw, to cancel.
    explicit Conveyor(
        std::size_t lanes, std::function<void()> whileWaiting = [] {})
        : lanes_(lanes), whileWaiting_(std::move(whileWaiting)) {}
    /// Stops the pieces that are under way and waits for them, without finishing them.
    ~Conveyor() { stop_.request_stop(); }

    /// Waits for a lane to be free.
    void add(Work work);
    void finishAll();

private:
    /// Gives what is left to do of the oldest piece, whose lane is then free.
    Finish takeOldest();

    std::size_t lanes_, added_ = 0;
    std::function<void()> whileWaiting_;
    std::stop_source stop_;
    std::deque<std::future<Finish>> underWay_;
};

} // namespace hololoupe
