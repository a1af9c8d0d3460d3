#pragma once

#include "core/base/progress.h"
#include "core/base/warning.h"
#include "core/recipe/detection.h"
#include "core/recipe/locate_settings.h"

#include <span>
#include <vector>

namespace hololoupe {

/// What linking was given, or took from the table.
struct Linking {
    /// In metres. A range that was given is returned as it is, and limits a step. One that was found is
    /// measured from the place where a particle is expected. It is 0 where the table has fewer than two
    /// frames.
    double search = 0, depthSearch = 0;
    int frameStep = 1;          ///< The usual difference between the numbers of neighbouring frames.
    bool followsMotion = false; ///< True when most links relied on a predicted motion.
    Warnings warnings;
};

/// Sets each detection's track, numbered from 0 in order of appearance. The detections may come in any order,
/// and keep it.
Linking linkDetections(std::span<Detection> detections, const LinkSettings& settings,
                       const Progress& progress = {});

struct Track {
    int number = 0;
    std::vector<Detection> points; ///< In order of frames.

    /// The sum of its steps, in metres.
    double pathLength() const;
    /// The length of the path over the frames that it spans, in metres a frame; NaN for one point.
    double speed() const;

    struct Displacement {
        int lag;           ///< In frames.
        double meanSquare; ///< In three dimensions, in square metres.
        int pairs;
    };
    /// For each lag up to `longestLag` that some pair of points has.
    std::vector<Displacement> meanSquaredDisplacement(int longestLag = 100) const;
};

/// In order of their numbers.
std::vector<Track> tracksOf(std::span<const Detection> detections);

} // namespace hololoupe
