#pragma once

#include "core/analysis/tracks/tracks.h"
#include "core/formats/tables/detection_table.h"

namespace hololoupe {

struct Linked {
    DetectionTable table; ///< Its further columns are those that came in.
    std::vector<Track> tracks;
    std::size_t tooShort = 0; ///< How many detections belong to tracks that are too short.
    Linking linking;
};

enum class ShortTracks { Drop, Keep };

/// The detections keep their order. Those of short tracks have no track, where they are kept.
Linked linkTable(DetectionTable table, const LinkSettings& settings, ShortTracks shortTracks,
                 const Progress& progress = {});

/// Reads tables that are parts of one film. Two that share a frame would double its objects or mix two films,
/// and are refused.
DetectionTable readParts(const std::vector<std::filesystem::path>& files, const Progress& progress = {});

} // namespace hololoupe
