#include "core/analysis/tracks/link_scatter.h"
#include "core/analysis/tracks/tracks.h"
#include "core/base/error.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>
#include <numeric>

namespace hololoupe {
namespace {

/// A longer run of empty frames is a pause in the film, and counts against the memory.
constexpr int mostSkippedFrames = 10;
/// When this many particles all vanish and return together, the frames between them were not recorded.
constexpr std::size_t fewestVanishingTogether = 3;
/// Above this Scatter::crowding, several links in a hundred are wrong.
constexpr double doubtfulCrowding = 0.4;
/// In metres. No squared distance overflows within it.
constexpr double farthestDetection = 1e30;

void requireLinkable(std::span<const Detection> detections, const LinkSettings& settings) {
    if (!(settings.search >= 0))
        throw Error("the search range cannot be negative");
    if (!(settings.depthSearch >= 0))
        throw Error("the search range in depth cannot be negative");
    if (settings.memory < 0)
        throw Error("the memory cannot be negative");
    for (const Detection& detection : detections)
        if (!(std::hypot(detection.x, detection.y) + std::abs(detection.z) < farthestDetection))
            throw Error("a detection in frame {} has no finite position", detection.frame);
}

/// A table, taken apart into its frames.
struct LinkedFilm {
    std::vector<std::size_t> order; ///< The indices of the detections, frame after frame.
    std::vector<linking::TableFrame> frames;
    int frameStep = 1;
    std::int64_t skippedFrames = 0; ///< Those of missing files.
    int pauses = 0;                 ///< The long gaps that end a crowd's tracks.
};

int frameStepAmong(const std::vector<std::int64_t>& numbers) {
    std::vector<std::int64_t> steps;
    for (std::size_t index = 1; index < numbers.size(); ++index)
        steps.push_back(numbers[index] - numbers[index - 1]);
    // Missing frames only ever lengthen a step, so the lower third is safer than the median.
    std::ranges::sort(steps);
    return steps.empty() ? 1 : static_cast<int>(std::min<std::int64_t>(steps[steps.size() / 3], INT_MAX));
}

LinkedFilm filmOf(std::span<const Detection> detections, int memory) {
    LinkedFilm film;
    film.order.resize(detections.size());
    std::iota(film.order.begin(), film.order.end(), 0);
    std::ranges::stable_sort(film.order, {}, [&](std::size_t index) { return detections[index].frame; });
    std::vector<std::int64_t> numbers;
    for (const std::size_t index : film.order) {
        const Detection& found = detections[index];
        if (numbers.empty() || numbers.back() != found.frame) {
            numbers.push_back(found.frame);
            film.frames.emplace_back();
        }
        film.frames.back().places.push_back({found.x, found.y, found.z});
    }
    film.frameStep = frameStepAmong(numbers);
    for (std::size_t index = 1; index < numbers.size(); ++index) {
        linking::TableFrame &frame = film.frames[index], &before = film.frames[index - 1];
        frame.time = static_cast<double>(numbers[index] - numbers[0]) / film.frameStep;
        const std::int64_t empty = std::max<std::int64_t>(std::llround(frame.time - before.time) - 1, 0);
        const bool isSkipped = empty <= mostSkippedFrames;
        const bool isCrowded = std::min(frame.places.size(), before.places.size()) >= fewestVanishingTogether;
        frame.tick = before.tick + 1 + (isSkipped ? 0 : empty);
        frame.followsMissingFiles = isSkipped && isCrowded;
        film.skippedFrames += frame.followsMissingFiles ? empty : 0;
        film.pauses += !isSkipped && isCrowded && empty > memory;
    }
    return film;
}

Warnings doubtsAboutLinks(const LinkedFilm& film, const linking::Links& links, double crowding,
                          const LinkSettings& settings) {
    Warnings warnings;
    const char* cause = settings.search > 0 || settings.depthSearch > 0
                            ? "The search range may be smaller than the particles' steps."
                            : "The frames may be too far apart in time, or hold many false detections.";
    if (links.made == 0 && !film.frames.empty())
        warnings.push_back(
            {"nothing-linked",
             fmt::format("No detection was linked to another. {}",
                         film.frames.size() == 1 ? "The table holds only one frame." : cause)});
    else if (2 * links.made < links.possible)
        warnings.push_back({"few-links", fmt::format("Only {} of {} possible links were made. {}", links.made,
                                                     links.possible, cause)});
    if (links.made > 0 && crowding > doubtfulCrowding)
        warnings.push_back(
            {"uncertain-links",
             "The particles move unpredictably by much of the distance between them, so some tracks "
             "may jump from one particle to another."});
    if (film.skippedFrames > 0)
        warnings.push_back(
            {"empty-frames",
             fmt::format("The table has no detection in {} of its frames. Such a frame was taken as "
                         "missing, and tracks go on across it.",
                         film.skippedFrames)});
    if (film.pauses > 0)
        warnings.push_back(
            {"long-gap", fmt::format("The table has no detection for more than {} frames in a row, "
                                     "and all tracks end there.",
                                     mostSkippedFrames)});
    return warnings;
}

/// Numbers the tracks that are long enough anew, so that the others leave no holes.
void numberLongTracks(std::span<Detection> detections, std::span<const int> tracks, int minLength) {
    std::vector<int> lengths(tracks.size());
    for (const int track : tracks)
        ++lengths[track];
    std::vector<std::optional<int>> numbers(lengths.size());
    int next = 0;
    for (std::size_t track = 0; track < lengths.size(); ++track)
        if (lengths[track] >= minLength)
            numbers[track] = next++;
    for (std::size_t index = 0; index < detections.size(); ++index)
        detections[index].track = numbers[tracks[index]];
}

} // namespace

Linking linkDetections(std::span<Detection> detections, const LinkSettings& settings,
                       const Progress& progress) {
    requireLinkable(detections, settings);
    const LinkedFilm film = filmOf(detections, settings.memory);
    const double sideways = settings.search > 0 ? settings.search : INFINITY;
    const linking::Range limit{sideways, settings.depthSearch > 0 ? settings.depthSearch : sideways};
    const linking::Scatter scatter = linking::scatterOf(film.frames, limit, progress.part(0, 0.2));
    const linking::Links links =
        linking::linkFrames(film.frames, {scatter.range, limit, settings.memory}, progress.part(0.2, 1));
    progress.report(1);

    std::vector<int> tracks(detections.size());
    for (std::size_t index = 0; index < tracks.size(); ++index)
        tracks[film.order[index]] = links.tracks[index];
    numberLongTracks(detections, tracks, settings.minLength);

    const linking::Range found = film.frames.size() > 1 ? scatter.range : linking::Range{};
    Linking result{.search = std::isfinite(limit.sideways) ? limit.sideways : found.sideways,
                   .depthSearch = std::isfinite(limit.depth) ? limit.depth : found.depth,
                   .frameStep = film.frameStep,
                   .followsMotion = 2 * links.predicted > links.made,
                   .warnings = doubtsAboutLinks(film, links, scatter.crowding, settings)};
    if (links.made > 0 &&
        std::ranges::none_of(detections, [](const Detection& each) { return each.track.has_value(); }))
        result.warnings.push_back(
            {"tracks-too-short", fmt::format("No track has as many as {} detections.", settings.minLength)});
    return result;
}

} // namespace hololoupe
