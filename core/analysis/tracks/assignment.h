#pragma once

#include "core/base/progress.h"

#include <optional>
#include <vector>

namespace hololoupe {

/// A column that a row may take, and what that costs.
struct Offer {
    int column;
    double cost;
};

/// Gives each row one of the columns offered to it, or none, and no column twice, at the least summed cost.
/// Costs are not negative, and a row with no column costs `costOfNone`.
std::vector<std::optional<int>> assignColumns(std::vector<std::vector<Offer>> offers, int columns,
                                              double costOfNone, const Progress& progress = {});

} // namespace hololoupe
