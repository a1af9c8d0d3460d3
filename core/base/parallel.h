#pragma once

#include <functional>

namespace hololoupe {

/// Shares out 0 to `count` among the cores, as calls of work(from, to), which must not throw. A share is at
/// least `leastShare` long. Any thread may call it, and does all the work itself while the pool is busy.
void shareAmongCores(std::size_t count, const std::function<void(std::size_t from, std::size_t to)>& work,
                     std::size_t leastShare = 1 << 17);

} // namespace hololoupe
