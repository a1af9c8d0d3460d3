// Tables of detections, other programs' settings, and locating through a film.
#pragma once

#include "core/analysis/particles/tracks.h"
#include "core/engine/engine.h"
#include "core/io/film/film_pass.h"
#include "core/io/recording_loader.h"
#include "core/io/table.h"

namespace hololoupe {

enum class TableLayout { HoloLoupe, HoloTracker };
template <>
inline constexpr std::array namesOf<TableLayout> = {"hololoupe", "holotracker"};

/// Has a track column when any detection has a track. Whole or not at all.
void writeDetections(const std::filesystem::path& file, std::span<const Detection> detections,
                     TableLayout layout = TableLayout::HoloLoupe);

/// Reads either layout, however a spreadsheet saved it. Errors name the file, the line and the cause.
std::vector<Detection> readDetections(const std::filesystem::path& file);

/// One row for each track, and one for each track and lag. A frame rate of 0 leaves time in frames.
Table trackSummaryTable(std::span<const Track> tracks, double frameRate);
Table displacementTable(std::span<const Track> tracks, double frameRate);

/// Lays a HoloTracker last_param.json over the recipe and the settings; on an Error, neither is changed.
void importHoloTrackerSettings(const std::filesystem::path& file, Recipe& recipe, LocateSettings& settings);

struct FramesToLocate {
    std::span<const int> all;       ///< The first of these that can be read sets a fixed threshold.
    std::span<const int> now = all; ///< The others are done already, or by another process.
    BadFrames badFrames = BadFrames::Fail;
};

/// Hands each frame's detections to `found` as soon as they are known. They bear the frame's number in time,
/// and `frame` is its index.
Warnings locateInFilm(Engine& engine, RecordingLoader& loader, const Recipe& recipe,
                      const LocateSettings& settings, FramesToLocate frames,
                      const std::function<void(int frame, std::vector<Detection>)>& found,
                      const Progress& progress = {});

} // namespace hololoupe
