#pragma once

#include "core/base/progress.h"
#include "core/engine/propagator.h"
#include "kernels/api/launch.h"

#include <span>

namespace hololoupe {

/// The Fresnel planes of one region, with their speckle averaged, for the same scores as a FocusWindow's.
class FresnelWindow {
public:
    /// `region` lies inside the wave.
    FresnelWindow(Device& device, const Wave& wave, const Recipe& recipe, Region region);

    /// One tally of the region for each depth, with one download in all.
    template <auto kernel>
    std::vector<math::Tally> sweep(std::span<const double> depths, const Progress& progress) {
        const math::ScoreArgs args{.stride = cells_.width, .left = 1, .top = 1, .brightest = HL_LARGEST};
        tallies_.reserve(device_, depths.size());
        for (int plane = 0; plane < std::ssize(depths); ++plane) {
            progress.report(plane / static_cast<double>(depths.size()));
            refocus(depths[plane]);
            reduce<kernel>(device_, {cells_.width - 2, cells_.height - 2}, {tallies_, plane}, args, coarse_);
        }
        return tallies_.download(device_, depths.size());
    }

private:
    void refocus(double z);

    Device& device_;
    Optics optics_;
    Region region_;
    Size cells_;
    std::unique_ptr<Propagation> fresnel_;
    PreparedWave wave_;
    Buffer<float> intensity_;
    Buffer<math::Complex> coarse_;
    Buffer<math::Tally> tallies_;
};

} // namespace hololoupe
