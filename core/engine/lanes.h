#pragma once

#include "core/engine/engine.h"

#include <deque>

namespace hololoupe {

/// The engines that share the frames of one job. Each has a queue of its own, so that one uploads, downloads
/// or works on the host while another computes. A frame's result is the same on each of them.
class Lanes {
public:
    /// They lie on the lead's film devices, or else on its own. A job that would gain nothing from more
    /// engines gets the lead alone. Any other leaves the lead to the caller's thread.
    Lanes(Engine& lead, std::size_t frames, Size size);

    Engine& lead() const { return lead_; }
    std::size_t count() const { return std::max<std::size_t>(own_.size(), 1); }
    Engine& operator[](std::size_t lane) { return own_.empty() ? lead_ : own_[lane]; }

private:
    Engine& lead_;
    std::deque<Engine> own_;
};

} // namespace hololoupe
