// Results go to standard output; everything else goes to standard error.
#pragma once

#include "core/base/progress.h"
#include <string>
#include <string_view>

namespace hololoupe::cli {

inline constexpr const char* programName = "hololoupe-cli";

/// Throws an Error if the text could not be delivered.
void printResult(std::string_view text);
void printWarning(std::string_view message);
void printError(std::string_view message);

/// One line that tells how far a film has got, and is wiped at the end. A log, or a single frame, gets none.
class FrameCounter {
public:
    explicit FrameCounter(std::size_t frames, const char* noun = "picture");
    FrameCounter(const FrameCounter&) = delete;
    FrameCounter& operator=(const FrameCounter&) = delete;
    ~FrameCounter();

    /// It must not outlive this object.
    Progress progress(const std::stop_token& stop) const {
        return Progress(stop, [this](double fraction) { show(fraction); });
    }

private:
    void show(double fraction) const;

    std::size_t frames_;
    const char* noun_;
    bool isShown_;
};

} // namespace hololoupe::cli
