#pragma once

#include "core/analysis/particles/scatterer.h"
#include "core/base/progress.h"
#include "kernels/math/misfit.h"

#include <span>

namespace hololoupe {

/// Looks through a range of depths for blobs of several sizes. It holds a few planes at a time.
class MatchedSweep {
public:
    struct Peaks {
        std::vector<Scatterer> peaks; ///< Those that stand out of the noise, in and around the frame.
        std::vector<double> noise;    ///< The RMS score of the speckle, for each size.

        /// A score in standard deviations of the noise for things of that size.
        double strengthOf(const Scatterer& scatterer) const;
    };

    /// Noise passes this many standard deviations less than once in 500 million looks.
    static constexpr double leastStrength = 6;

    MatchedSweep(Device& device, const CoarseGrid& grid);

    /// Takes the spectrum of a real misfit.
    Peaks search(const Buffer<math::Complex>& misfit, DepthRange range, const Progress& progress);

private:
    /// The sweep for blobs of one size.
    struct SizeSweep {
        double radius;
        std::vector<double> depths;
        double norm;             ///< Of its matched filter.
        int firstTally, tallies; ///< Its place in `speckle_`.
    };

    SizeSweep planFor(double radius, DepthRange range, int firstTally) const;
    void sweep(const SizeSweep& plan, const Buffer<math::Complex>& misfit, const Progress& progress);
    void addPeaks(const SizeSweep& plan, std::span<const math::Tally> speckle,
                  std::span<const math::CellPeak> cells, Peaks& swept) const;

    Device& device_;
    const CoarseGrid& grid_;
    Buffer<math::Complex> matched_, stack_, clearest_;
    Buffer<int> planes_;
    Buffer<math::Tally> speckle_;
    Buffer<math::CellPeak> peaks_;
};

} // namespace hololoupe
