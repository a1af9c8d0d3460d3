#pragma once

#include "core/analysis/tracks/link_space.h"
#include "core/base/progress.h"

namespace hololoupe::linking {

/// In metres.
struct LinkRules {
    /// How far a particle may be from where it is expected.
    Range scatter;
    /// What the user allows for a step, with infinity along an axis that is left open. While no motion is
    /// predicted, a limit stands in for the scatter.
    Range limit;
    int memory = 0;
};

struct Links {
    /// One link that was made, in metres.
    struct Sample {
        Vector step;
        Vector miss; ///< From the expected place to the detection.
    };

    std::vector<int> tracks;     ///< For each detection, frame after frame; numbered in order of appearance.
    std::vector<Sample> samples; ///< Of the links between neighbouring frames.
    std::size_t made = 0;
    std::size_t possible =
        0; ///< How many there would be if the smaller of each two frames were linked whole.
    std::size_t predicted = 0; ///< How many of those made relied on a predicted motion.
};

/// Grows tracks frame by frame, with the links that lie closest to the expected places.
Links linkFrames(std::span<const TableFrame> frames, const LinkRules& rules, const Progress& progress);

} // namespace hololoupe::linking
