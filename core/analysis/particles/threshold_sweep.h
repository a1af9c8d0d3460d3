#pragma once

#include "core/analysis/particles/threshold_measure.h"
#include "core/base/progress.h"
#include "kernels/math/voxels.h"

#include <optional>
#include <span>

namespace hololoupe {

/// Selects the voxels of a volume whose focus measure passes the threshold, holding a few planes at a time.
///
/// The threshold is known only after the last plane. Until then, what passes a low estimate of it is stored
/// on the device, and a plane is made again only if that estimate was too high or the store was full.
class ThresholdSweep {
public:
    /// Writes the modulus of up to HL_PLANES planes, one after the other.
    using Refocus = std::function<void(std::span<const int> planes, Memory& modulus)>;
    struct Volume {
        Size size;
        int planes = 0;
        Refocus refocus;
    };
    /// Of the measure, over a whole volume.
    struct Statistics {
        double mean = 0, deviation = 0;

        float above(double sigmas) const { return static_cast<float>(mean + sigmas * deviation); }
    };
    struct Selection {
        std::vector<math::Run> runs; ///< In no order.
        Statistics statistics;       ///< Those that set the threshold.
    };

    /// The size of the store changes the time taken, and never the result.
    ThresholdSweep(Device& device, const LocateSettings& settings, std::size_t storeBytes = 256 << 20);

    /// Throws an Error if so much passes that the threshold must be wrong.
    Selection select(const Volume& volume, const Progress& progress = {});

    bool awaitsThreshold() const { return settings_.fixesThreshold && !fixed_; }

private:
    struct Survey {
        Statistics statistics;
        int storedSegments = 0;
        std::vector<int> order;      ///< Of the planes. The store names a plane by its place in this.
        std::vector<bool> isMissing; ///< For each plane: has voxels that pass, and may not be in the store.
    };

    Statistics pilot(const Volume& volume, std::span<const int> planes);
    Survey survey(const Volume& volume, const Progress& progress);
    std::vector<math::Run> collect(const Volume& volume, const Survey& survey, const Progress& progress);
    /// `args` numbers the first of the planes.
    void measure(const Volume& volume, std::span<const int> planes, math::WindowArgs args,
                 Memory* values = nullptr);
    /// Waits for the device.
    int readCount() const { return count_.download(device_, 1)[0]; }

    Device& device_;
    LocateSettings settings_;
    std::size_t storeBytes_;
    WindowedMeasure measure_;
    std::optional<Statistics> fixed_;
    Buffer<float> modulus_, values_, store_;
    Buffer<math::Tally> tallies_;
    Buffer<math::RowStretch> places_;
    Buffer<math::Run> runs_;
    Buffer<int> count_;
};

} // namespace hololoupe
