#pragma once

#include "core/base/blobs.h"
#include "core/engine/objects/edge_sweep.h"

namespace hololoupe {

/// Finds the plane in which some pixels of a wave are sharpest.
class Sharpness {
public:
    Sharpness(Device& device, Scene& scene) : device_(device), scene_(scene) {}

    struct Peak {
        double defocus = 0;
        float prominence = 1; ///< How many times sharper it is than the planes a little before and behind.
    };
    /// Looks close to a patch's own plane, which lies at the depth z on this level.
    std::optional<Peak> peakNear(const WavePatch& patch, const Mask& blob, int level, double z);
    /// The patch of the last call, in another plane.
    WavePatch defocused(double by);

    /// Searches the whole range around an outline of the depth z, which may be only a caustic of its object.
    /// It gives the strongest place in the plane whose edges stand out most, if any do.
    std::optional<Seed> sharpestAround(const Outline& outline, double z, DepthRange range);

private:
    /// The sums of tallyOwnEdges over the rated pixels, in each plane of the wave that the propagator holds.
    std::vector<math::Tally> rate(const Mask& rated, const std::vector<math::Transfer>& planes);
    math::Transfer defocusBy(double distance) const;
    std::vector<double> withNeighbours(std::vector<double> depths, int level, DepthRange range) const;

    Device& device_;
    Scene& scene_;
    WindowPropagator propagator_{device_};
    Buffer<math::Complex> patch_;
    Buffer<float> chosen_;
    Buffer<math::Tally> scores_;
    Region box_;  ///< Of the patch.
    Size window_; ///< That it is propagated in.
    int level_ = 0;
};

} // namespace hololoupe
