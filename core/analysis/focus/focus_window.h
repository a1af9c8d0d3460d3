#pragma once

#include "core/base/progress.h"
#include "core/engine/propagation.h"
#include "core/engine/wave.h"
#include "kernels/api/launch.h"

#include <span>

namespace hololoupe {

struct Disk {
    Point centre;
    double radius = 0;

    Region box() const;
    bool contains(Point point) const;
};

/// A plane's values on the host.
struct Patch {
    Region region; ///< In the image.
    std::vector<math::Complex> values;
    math::ScoreArgs args; ///< For the whole of it.
};

/// What a window does to a wave before its planes are scored.
struct FocusFilter {
    bool evensLighting = true;
    bool smoothsNoise = true;
    bool clipsCaustics = true;
};

/// The planes of one region, from the part of the hologram that holds its rings: filtered, and scaled so that
/// the lighting is 1.
class FocusWindow {
public:
    /// `region` lies inside the wave.
    FocusWindow(Device& device, const Wave& wave, const Recipe& recipe, Region region,
                FocusFilter filters = {});

    /// False for a field that has no even lighting behind its objects, such as a dark field.
    bool isLit() const { return isLit_; }

    /// The part of the hologram whose light reaches the region.
    Size aperture() const { return window_.size(); }

    /// One tally of the region for each depth, with one download in all.
    template <auto kernel>
    std::vector<math::Tally> sweep(std::span<const double> depths, const Progress& progress) {
        return sweepPlanes(depths, 1, progress, [&](int slot) {
            reduce<kernel>(device_, scored().size(), {tallies_, slot}, argsFor(scored()), plane_);
        });
    }

    /// The squared slope of the sharpest edges in each disk, for each depth: [disk][depth].
    std::vector<std::vector<double>> sweepEdges(std::span<const double> depths, std::span<const Disk> disks,
                                                const Progress& progress);

    Patch patchAt(double z);

private:
    /// `measure` fills `count` tallies from the slot that it is given.
    std::vector<math::Tally> sweepPlanes(std::span<const double> depths, std::size_t count,
                                         const Progress& progress, const std::function<void(int)>& measure);
    void filter(const Wave& wave, const std::optional<Band>& band);
    void refocus(double z);
    Region scored() const { return patch_.grown(-1); }
    math::ScoreArgs argsFor(Region area) const;

    Device& device_;
    Optics optics_;
    FocusFilter filters_;
    Region patch_;  ///< The region, with a rim for the slopes.
    Region window_; ///< Of the hologram.
    Grid grid_;
    bool isLit_ = true;
    Buffer<math::Complex> spectrum_, plane_;
    Buffer<math::Tally> tallies_;
};

} // namespace hololoupe
