#include "core/base/value_text.h"

#include "core/base/error.h"
#include "core/base/image.h"
#include "core/base/length.h"

#include "core/base/text.h"
#include <algorithm>
#include <charconv>
#include <cmath>

namespace hololoupe {
namespace {

std::optional<int> parseOptionalCount(std::string_view text) {
    constexpr int largest = 1'000'000'000; // Two of them still add up within an int.
    if (text.empty())
        return std::nullopt;
    int count = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (problem != std::errc() || end != text.data() + text.size() || count < 0 || count > largest)
        throw Error("\"{}\" is not a whole number from 0 to {}", text, largest);
    return count;
}

} // namespace

int parseWholeNumber(std::string_view text) {
    const double number = parseNumber(text);
    if (number != std::round(number) || std::abs(number) > 1e9)
        throw Error("\"{}\" is not a whole number of up to nine digits", text);
    return static_cast<int>(number);
}

int parseAtLeast(int least, std::string_view text) {
    const int number = parseWholeNumber(text);
    if (number < least)
        throw Error("\"{}\" is less than {}", text, least);
    return number;
}

double parsePositive(std::string_view text, double (*parse)(std::string_view)) {
    const double value = parse(text);
    if (value <= 0)
        throw Error("\"{}\" is not more than 0", text);
    return value;
}

std::vector<std::string_view> splitList(std::string_view text) {
    return split(text, text.find(';') == std::string_view::npos ? ',' : ';');
}

std::vector<double> parseNumbers(std::string_view text, std::string_view form) {
    const std::vector<std::string_view> parts = splitList(text);
    if (parts.size() != splitList(form).size())
        throw Error("\"{}\" is not {}", text, form);
    std::vector<double> numbers(parts.size());
    std::ranges::transform(parts, numbers.begin(), parseNumber);
    return numbers;
}

Point parsePoint(std::string_view text) {
    const std::vector<double> numbers = parseNumbers(text, "X,Y");
    return {numbers[0], numbers[1]};
}

Region parseRegion(std::string_view text) {
    const std::vector<double> numbers = parseNumbers(text, "X,Y,W,H");
    for (const double number : numbers)
        if (number != std::round(number) || std::abs(number) > maxImageSide)
            throw Error("\"{}\" is not in whole pixels, up to {}", text, maxImageSide);
    const auto whole = [&](int index) { return static_cast<int>(numbers[index]); };
    const Region region{whole(0), whole(1), whole(2), whole(3)};
    if (region.empty())
        throw Error("\"{}\" has no area", text);
    return region;
}

bool parseSwitch(std::string_view text) {
    if (text != "on" && text != "off")
        throw Error("\"{}\" is not on or off", text);
    return text == "on";
}

Interval parseInterval(std::string_view text, double (*parseEnd)(std::string_view)) {
    const std::vector<std::string_view> ends = split(text, ':');
    if (ends.size() != 2)
        throw Error("\"{}\" is not two values with a colon between them", text);
    return {parseEnd(ends[0]), parseEnd(ends[1])};
}

std::vector<int> FrameRange::select(int frameCount) const {
    if (start >= frameCount)
        throw Error("there is no frame {}: the input has {}, counted from 0", start, frameCount);
    std::vector<int> frames;
    for (int frame = start; frame < std::min(stop.value_or(frameCount), frameCount); frame += step)
        frames.push_back(frame);
    return frames;
}

FrameRange parseFrameRange(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    if (text.empty() || parts.size() > 3)
        throw Error("\"{}\" is not START:STOP or START:STOP:STEP", text);
    const int start = parseOptionalCount(parts[0]).value_or(0);
    const FrameRange range{.start = start,
                           .stop = parts.size() > 1 ? parseOptionalCount(parts[1]) : start + 1,
                           .step = parts.size() > 2 ? parseOptionalCount(parts[2]).value_or(1) : 1};
    if (range.step == 0)
        throw Error("\"{}\" has a step of 0", text);
    if (range.stop && *range.stop <= start)
        throw Error("\"{}\" holds no frame, since a range leaves out its stop", text);
    return range;
}

std::pair<int, int> Part::stretchOf(std::size_t items) const {
    return {static_cast<int>(items * index / count), static_cast<int>(items * (index + 1) / count)};
}

std::span<const int> Part::of(std::span<const int> frames) const {
    const auto [first, end] = stretchOf(frames.size());
    return frames.subspan(first, end - first);
}

Part parsePart(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos)
        throw Error("\"{}\" is not K/N, as in 0/8", text);
    const Part part{parseAtLeast(0, text.substr(0, slash)), parseAtLeast(1, text.substr(slash + 1))};
    if (part.index >= part.count)
        throw Error("there is no part {}: the parts are 0 to {}", part.index, part.count - 1);
    return part;
}

} // namespace hololoupe
