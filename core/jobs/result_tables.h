// The tables that a document's results give.
#pragma once

#include "core/base/progress.h"
#include "core/document/results.h"
#include "core/export/origin.h"

namespace hololoupe {

enum class ResultTable { Particles, HoloTracker, Tracks, Population, Displacements, Objects, Regions };
/// These end the names of their files.
template <>
inline constexpr std::array namesOf<ResultTable> = {"particles", "holotracker", "tracks", "population",
                                                    "msd",       "objects",     "regions"};

bool hasTable(const Results& results, ResultTable which);
/// Tracks are taken as they are. They are linked only while they lag behind the detections.
Table tableOf(const Results& results, ResultTable which, double frameRate, const Progress& progress = {});
Origin originOf(const Results& results, ResultTable which, double frameRate);

} // namespace hololoupe
