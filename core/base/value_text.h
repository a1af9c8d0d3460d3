// Option values that have bounds or several parts: counts, lists and ranges. All throw an Error that quotes
// the text.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/point.h"
#include "kernels/api/geometry.h"

namespace hololoupe {

int parseWholeNumber(std::string_view text);
int parseAtLeast(int least, std::string_view text);
/// `parse` is parseNumber or parseLength.
double parsePositive(std::string_view text, double (*parse)(std::string_view));

/// Split at semicolons if there are any, which leaves the comma free to be a decimal mark; else at commas.
std::vector<std::string_view> splitList(std::string_view text);

/// As many numbers as `form` names, as in "X,Y".
std::vector<double> parseNumbers(std::string_view text, std::string_view form);
/// "X,Y", in pixels.
Point parsePoint(std::string_view text);
/// "X,Y,W,H", in whole pixels.
Region parseRegion(std::string_view text);

/// "on" or "off".
bool parseSwitch(std::string_view text);

struct Interval {
    double from = 0;
    double to = 0;
};

/// "A:B", where `parseEnd` is parseNumber or parseLength.
Interval parseInterval(std::string_view text, double (*parseEnd)(std::string_view));

/// Counts from 0 and leaves out its stop. The default is every frame.
struct FrameRange {
    int start = 0;
    std::optional<int> stop;
    int step = 1;

    /// The range may end after the last frame, but not start after it.
    std::vector<int> select(int frameCount) const;
};

/// "START:STOP[:STEP]", of which any part may be left empty, or the number of one frame.
FrameRange parseFrameRange(std::string_view text);

/// One of several equal stretches of a list of frames, counted from 0. The default is all of it.
struct Part {
    int index = 0;
    int count = 1;

    /// The first of its items among this many, and the one after its last.
    std::pair<int, int> stretchOf(std::size_t items) const;
    std::span<const int> of(std::span<const int> frames) const;
};

/// "K/N".
Part parsePart(std::string_view text);

} // namespace hololoupe
