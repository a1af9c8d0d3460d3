#pragma once

#include "core/analysis/particles/scatterer.h"
#include "core/base/progress.h"
#include "core/engine/spectrum.h"
#include "kernels/math/scatterers.h"

namespace hololoupe {

/// Explains an in-line hologram as |1 + w|^2, where w is the sum of the waves of many scatterers.
class HologramFit {
public:
    HologramFit(Device& device, const CoarseGrid& grid);

    /// Takes a real hologram of any level.
    void start(const Wave& hologram);

    /// The spectrum of what the scatterers leave unexplained in the frame. The next call overwrites it.
    const Buffer<math::Complex>& misfitOf(const std::vector<Scatterer>& scatterers);

    /// Moves all scatterers at once by so many Gauss-Newton steps, and updates their scores.
    void improve(std::vector<Scatterer>& scatterers, int steps, const Progress& progress);

private:
    math::DiskArgs argsFor(int rays, int run) const;
    struct Sums {
        std::vector<double> pulls;       ///< [batch][parameter][lane]
        std::vector<double> stiffnesses; ///< [scatterer][parameter][the four of its kind]
    };
    /// For the last misfit. It waits for the device once.
    Sums sumOverRays();

    Device& device_;
    const CoarseGrid& grid_;
    Spectrum fine_;
    int batches_ = 0;
    Buffer<math::Ray> sampleRays_;
    Buffer<math::DiskBatch> disks_;
    Buffer<float> contrast_, misfit_, runs_, sums_;
    Buffer<math::Complex> scattered_, wave_, spectrum_;
};

} // namespace hololoupe
