#pragma once

#include "core/analysis/tracks/linker.h"

namespace hololoupe::linking {

struct Scatter {
    Range range; ///< In metres.
    /// The usual distance from a particle's expected place to its detection, over that between particles.
    double crowding = 0;
};

/// Finds how far from its expected place a particle must be searched for, by linking a part of the table on
/// trial. `limit` is as in LinkRules.
Scatter scatterOf(std::span<const TableFrame> frames, Range limit, const Progress& progress);

} // namespace hololoupe::linking
