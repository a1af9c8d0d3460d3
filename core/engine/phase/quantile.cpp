#include "core/engine/phase/quantile.h"

#include <algorithm>

namespace hololoupe {

double quantileOf(std::vector<double> values, double share) {
    if (values.empty())
        return 0;
    const auto chosen = static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::nth_element(values.begin(), values.begin() + chosen, values.end());
    return values[chosen];
}

} // namespace hololoupe
