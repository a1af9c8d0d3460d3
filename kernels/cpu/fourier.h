#pragma once

#include "kernels/api/buffer.h"
#include "kernels/api/plan_cache.h"
#include "kernels/cpu/line_plan.h"
#include "kernels/threads/thread_pool.h"

namespace hololoupe::cpu {

/// Two-dimensional transforms as two passes of one-dimensional ones. Each pass works on a few lines that
/// stay in the cache, and does the per-pixel maths while they are there. Spectra are stored transposed.
class Fourier {
public:
    Fourier(Device& device, ThreadPool& pool) : device_(device), pool_(pool) {}

    void transform(const float* wave, bool isComplex, Size size, math::Complex* spectrum);
    void refocus(const math::Complex* spectrum, const math::Transfer& transfer, Region region,
                 math::Projection projection, float* values);

    void propagate(const math::Complex* wave, const math::PatchPlace& place, const math::Transfer& transfer,
                   Region region, float* values);

private:
    class Lines;
    class Strips;

    Lines linesFor(Size size);
    Strips stripsFor(int lines, int length, Buffer<math::Complex>& storage);
    /// Refocuses a spectrum that comes a few columns at a time. fetch(task, lines) may load those of a task,
    /// and columnAt(x, line, lines) then gives each. The lines hold a task's rising bins, then their
    /// opposites.
    template <class Fetch, class ColumnAt>
    void refocusColumns(const Fetch& fetch, const ColumnAt& columnAt, const math::Transfer& transfer,
                        Region region, math::Projection projection, float* values);

    Device& device_;
    ThreadPool& pool_;
    PlanCache<LinePlan::Key, LinePlan> plans_;
    Buffer<math::Complex> lines_;
    Buffer<math::Complex> strips_, rowSpectra_;
};

} // namespace hololoupe::cpu
