#include "app/cli/terminal.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/platform/descriptor.h"

#include <cmath>
#include <cstdio>

namespace hololoupe::cli {
namespace {

constexpr const char* wipeLine = "\r\033[K";

/// Unlike fmt::print, this does not throw when nobody listens.
void tell(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

} // namespace

void printResult(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw Error("standard output cannot be written: {}", systemCause());
}

void printWarning(std::string_view message) {
    tell(fmt::format("{}: warning: {}\n", programName, message));
}

void printError(std::string_view message) {
    tell(fmt::format("{}: {}\n", programName, message));
}

FrameCounter::FrameCounter(std::size_t frames, const char* noun)
    : frames_(frames), noun_(noun), isShown_(frames > 1 && ::isatty(STDERR_FILENO) != 0) {}

FrameCounter::~FrameCounter() {
    if (isShown_)
        std::fputs(wipeLine, stderr);
}

void FrameCounter::show(double fraction) const {
    if (isShown_)
        tell(fmt::format("{}{}% of {}", wipeLine, std::lround(fraction * 100), counted(frames_, noun_)));
}

} // namespace hololoupe::cli
