#pragma once

#include <algorithm>
#include <vector>

namespace hololoupe {

/// The value that this share of the others lie below, or 0 where there are none.
inline double quantileOf(std::vector<double> values, double share) {
    if (values.empty())
        return 0;
    const auto chosen =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, chosen);
    return *chosen;
}

} // namespace hololoupe
