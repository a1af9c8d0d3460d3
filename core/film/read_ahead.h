#pragma once

#include "core/film/film.h"

#include <condition_variable>
#include <deque>
#include <stop_token>
#include <thread>
#include <vector>

namespace hololoupe {

/// Reads into a film's cache the frames that will be asked for if the last step is repeated.
class ReadAhead {
public:
    explicit ReadAhead(Film& film);

    /// Tells of a frame that was asked for. A moving background also needs the one `lead` frames further on.
    void follow(int frame, Channel channel, std::size_t frameBytes, int lead);

private:
    void run(const std::stop_token& stop);

    Film& film_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<int> last_;
    Channel channel_ = Channel::Luma;
    std::deque<int> wanted_;
    std::vector<std::jthread> threads_; ///< Last, so that they end before the rest goes.
};

} // namespace hololoupe
