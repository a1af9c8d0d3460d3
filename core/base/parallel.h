#pragma once

#include "kernels/api/geometry.h"

#include <functional>

namespace hololoupe {

/// How many cores this process may use.
std::size_t coreCount();

/// Shares out 0 to `count` among the cores, as calls of work(from, to), which must not throw. A share is at
/// least `leastShare` long. Any thread may call it, and does all the work itself while the pool is busy.
void shareAmongCores(std::size_t count, const std::function<void(std::size_t from, std::size_t to)>& work,
                     std::size_t leastShare = 1 << 17);

/// Calls visit(x, y) for each pixel. One core does each band of `rows` rows, in reading order.
template <class Visit>
void sharePixels(Size size, Visit visit, int rows = 1) {
    const auto visitBands = [&](std::size_t from, std::size_t to) {
        for (int y = static_cast<int>(from) * rows; y < std::min(static_cast<int>(to) * rows, size.height);
             ++y)
            for (int x = 0; x < size.width; ++x)
                visit(x, y);
    };
    constexpr int worthAShare = 1 << 15;
    shareAmongCores((size.height + rows - 1) / rows, visitBands,
                    worthAShare / std::max(rows * size.width, 1) + 1);
}

} // namespace hololoupe
