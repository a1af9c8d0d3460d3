#include "core/analysis/tracks/link_scatter.h"

#include <cmath>
#include <iterator>

namespace hololoupe::linking {
namespace {

constexpr std::size_t trialDetections = 20'000, fewestTrialFrames = 4;
/// How many times less sure than a sideways position a depth may be. The trials start from each of the first.
constexpr std::array depthRatios = {1.0, 6.0, 36.0};
constexpr double largestDepthRatio = 200;
/// A first trial whose crowding is below this needs no rival.
constexpr double clearCrowding = 0.1;
/// The range over the miss that nine links in ten stay within. Both are 4.7 sigmas of a Gaussian.
constexpr double sidewaysMargin = 2.2, depthMargin = 2.85;
/// The range is at least this share of the spacing. That holds the few particles that move far more than the
/// rest, and seldom an unrelated one.
constexpr double spacingShare = 0.5;
/// Where no frame holds two particles, the range is at least this many usual steps.
constexpr double loneSteps = 4;
/// The range in depth widens with the sideways one, by at most this factor.
constexpr double mostDepthWidening = 8;
/// Where depths were rounded to planes, the range in depth spans at least this many of them.
constexpr double planeSteps = 2.5;
/// In metres. It keeps a table in which nothing moves from having no scale.
constexpr double leastRange = 1e-12;

/// The frames around the table's middle detection.
std::span<const TableFrame> trialFramesOf(std::span<const TableFrame> frames) {
    std::size_t total = 0, first = 0;
    for (const TableFrame& frame : frames)
        total += frame.places.size();
    for (std::size_t before = frames[0].places.size(); 2 * before < total;)
        before += frames[++first].places.size();
    std::size_t end = first, held = 0;
    while (end - first < frames.size() && (held < trialDetections || end - first < fewestTrialFrames)) {
        const bool growsForward = end < frames.size() && (first == 0 || (end - first) % 2 == 0);
        held += frames[growsForward ? end++ : --first].places.size();
    }
    return frames.subspan(first, end - first);
}

/// The usual distance between neighbours, in metres, with depths divided by the ratio.
std::optional<double> spacingOf(std::span<const TableFrame> frames, double depthRatio) {
    std::vector<double> spacings;
    for (const int index : spreadIndices(frames.size(), 32))
        std::ranges::copy(Cloud(frames[index], {1, depthRatio}).spacings(), std::back_inserter(spacings));
    const double spacing = spacings.empty() ? 0 : quantileOf(spacings, 0.5);
    return spacing > leastRange ? std::optional(spacing) : std::nullopt;
}

/// A distance that no step exceeds.
double extentOf(std::span<const TableFrame> frames) {
    double squared = 0;
    for (const TableFrame& frame : frames)
        for (const Vector& place : frame.places)
            squared = std::max(squared, squaredDistance(frames[0].places[0], place));
    return 2 * std::sqrt(squared) + leastRange;
}

/// The least difference between two depths, if most depths occur more than once; else 0.
double planeSpacingOf(std::span<const TableFrame> frames) {
    std::vector<double> depths;
    for (const TableFrame& frame : frames)
        for (const Vector& place : frame.places)
            depths.push_back(place[2]);
    std::ranges::sort(depths);
    std::vector<double> gaps;
    for (std::size_t index = 1; index < depths.size(); ++index)
        if (depths[index] > depths[index - 1])
            gaps.push_back(depths[index] - depths[index - 1]);
    return gaps.empty() || 2 * gaps.size() > depths.size() ? 0 : std::ranges::min(gaps);
}

template <class Measure>
double quantileAmong(const Links& links, double share, Measure measure) {
    std::vector<double> values(links.samples.size());
    std::ranges::transform(links.samples, values.begin(), measure);
    return values.empty() ? 0 : quantileOf(std::move(values), share);
}

struct LinkTrial {
    Scatter scatter;
    Links links;
};

LinkTrial tryRange(std::span<const TableFrame> frames, Range range, Range limit, const Progress& progress) {
    LinkTrial trial{{range}, linkFrames(frames, {range, limit, 0}, progress)};
    const double ratio = range.depth / range.sideways;
    if (const std::optional<double> spacing = spacingOf(frames, ratio))
        trial.scatter.crowding = quantileAmong(trial.links, 0.5, [&](const Links::Sample& link) {
            return std::sqrt(Range{*spacing, *spacing * ratio}.squaredShareOf(link.miss));
        });
    return trial;
}

LinkTrial firstTrial(std::span<const TableFrame> frames, Range limit, const Progress& progress) {
    std::optional<LinkTrial> best;
    // A trial that links only a few particles must not win because those few are close.
    const auto flaw = [](const LinkTrial& trial) {
        return (trial.scatter.crowding + 1e-3) / static_cast<double>(trial.links.made);
    };
    for (const double ratio : depthRatios) {
        const double spacing = spacingOf(frames, ratio).value_or(extentOf(frames));
        LinkTrial trial = tryRange(frames, {spacing, spacing * ratio}, limit, progress);
        if (!best || flaw(trial) < 0.8 * flaw(*best))
            best = std::move(trial);
        if (best->scatter.crowding < clearCrowding && 2 * best->links.made > best->links.possible)
            break;
    }
    return std::move(*best);
}

Range rangeAfter(const LinkTrial& trial, std::span<const TableFrame> frames) {
    if (trial.links.samples.empty())
        return trial.scatter.range;
    const auto rangeOf = [&](Vector Links::Sample::*offset, double share) {
        return Range{quantileAmong(trial.links, share,
                                   [&](const Links::Sample& link) {
                                       return std::hypot((link.*offset)[0], (link.*offset)[1]);
                                   }),
                     quantileAmong(trial.links, share,
                                   [&](const Links::Sample& link) { return std::abs((link.*offset)[2]); })};
    };
    const Range miss = rangeOf(&Links::Sample::miss, 0.9);
    const double sideways = std::max(sidewaysMargin * miss.sideways, leastRange),
                 depth = depthMargin * miss.depth;
    const double ratio = std::clamp(depth / sideways, 1.0, largestDepthRatio);
    const std::optional<double> spacing = spacingOf(frames, ratio);
    const Range step = rangeOf(&Links::Sample::step, 0.75);
    const double least =
        spacing ? spacingShare * *spacing : loneSteps * std::max(step.sideways, step.depth / ratio);
    const double widened = std::max(sideways, least);
    return {widened, std::max({widened, depth * std::min(widened / sideways, mostDepthWidening),
                               planeSteps * planeSpacingOf(frames)})};
}

} // namespace

Scatter scatterOf(std::span<const TableFrame> frames, Range limit, const Progress& progress) {
    if (frames.size() < 2)
        return {{leastRange, leastRange}};
    const std::span<const TableFrame> tried = trialFramesOf(frames);
    const LinkTrial first = firstTrial(tried, limit, progress.silent());
    const LinkTrial second = tryRange(tried, rangeAfter(first, tried), limit, progress);
    return {rangeAfter(second, tried), second.scatter.crowding};
}

} // namespace hololoupe::linking
