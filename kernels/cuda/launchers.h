#pragma once

#include "kernels/api/device.h"
#include "kernels/cuda/runtime.h"

namespace hololoupe::cuda {

/// How many tallies a reduction over this grid leaves for each item, before it merges them.
int partialTallies(Size grid);

struct ReductionTarget {
    math::Tally* partials = nullptr; ///< Room for the partial tallies of all items.
    unsigned* arrivals = nullptr;    ///< A zero for each item, which the reduction leaves as it found it.
    math::Tally* result = nullptr;
};

/// Queues a listed kernel; a map needs no target.
void launchKernel(cudaStream_t stream, const Launch& launch, ReductionTarget target = {});

} // namespace hololoupe::cuda
