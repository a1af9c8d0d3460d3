#pragma once

#include <vector>

namespace hololoupe {

/// The value that this share of the others lie below, or 0 where there are none.
double quantileOf(std::vector<double> values, double share);

} // namespace hololoupe
