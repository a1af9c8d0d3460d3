#pragma once

#include "kernels/api/device.h"
#include "kernels/threads/thread_pool.h"

namespace hololoupe::cpu {

/// Runs a listed kernel over its grid, for one item of the batch. Returns the result of a reduction, and an
/// empty tally for a map.
math::Tally runKernel(ThreadPool& pool, const Launch& launch, int item);

} // namespace hololoupe::cpu
