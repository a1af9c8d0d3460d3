#pragma once

#include <functional>

namespace hololoupe {

/// Runs the work in a copy of this process, and returns false if it crashes there or computes for ten
/// seconds. It may throw. It has only the calling thread, so it must need no lock that another thread may
/// hold.
bool survivesRehearsal(const std::function<void()>& work);

} // namespace hololoupe
