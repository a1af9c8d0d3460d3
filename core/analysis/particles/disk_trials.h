#pragma once

#include "core/analysis/particles/scatterer.h"
#include "kernels/math/disk_trials.h"
#include "kernels/math/scatterers.h"

namespace hololoupe {

/// Turns the blobs that a sweep found into disks that are near enough for a fit to start from.
class DiskTrials {
public:
    DiskTrials(Device& device, const CoarseGrid& grid) : device_(device), grid_(grid) {}

    /// Gives each blob the radius, depth and amplitude that match the misfit's spectrum best.
    void sharpen(std::vector<Scatterer>& blobs, const Buffer<math::Complex>& misfit);

private:
    /// Takes blobs of one size.
    void sharpenAlike(std::span<Scatterer> blobs, const Buffer<math::Complex>& misfit);

    Device& device_;
    const CoarseGrid& grid_;
    Buffer<math::DiskBatch> disks_;
    Buffer<math::ComplexBatch> pieces_, profiles_;
    Buffer<math::TrialBatch> rated_;
};

} // namespace hololoupe
