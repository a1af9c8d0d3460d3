#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace hololoupe {

class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// How a long job tells its progress and learns that it should stop. The default does neither.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::stop_token stop, std::function<void(double)> listener = {})
        : stop_(std::move(stop)), listener_(std::move(listener)) {}

    /// Takes the fraction done, and throws Cancelled once a stop was asked for.
    void report(double fraction) const {
        if (stop_.stop_requested())
            throw Cancelled();
        if (listener_)
            listener_(fraction);
    }

    /// For a step that makes up this stretch of the job. It must not outlive this object.
    Progress part(double from, double to) const {
        return Progress(stop_, [this, from, to](double fraction) { report(from + fraction * (to - from)); });
    }

    /// For a step that can be cancelled but is too small a part to tell.
    Progress silent() const { return Progress(stop_); }

private:
    std::stop_token stop_;
    std::function<void(double)> listener_;
};

} // namespace hololoupe
