// The parts of which the model of a hologram is made, and how they add up to objects.
#pragma once

#include "core/analysis/particles/coarse_grid.h"
#include "kernels/math/scatterers.h"

#include <complex>
#include <functional>
#include <span>

namespace hololoupe {

/// An ellipse, as a matrix with the squared half-axes as eigenvalues.
struct Ellipse {
    double xx = 0, yy = 0, xy = 0;

    static Ellipse circle(double radius) { return {radius * radius, radius * radius, 0}; }

    /// Of the circle with the same area.
    double radius() const;
    /// How far it extends along a unit vector.
    double extentAlong(double x, double y) const;
    Ellipse withHalfAxesWithin(double least, double most) const;
};

/// A Gaussian with this sigma is the best match for a disk of radius 1.
inline constexpr double sigmaPerRadius = 0.55;

/// A thin, even ellipse, in the units of a CoarseGrid.
struct Scatterer {
    double x = 0, y = 0, z = 0;
    std::complex<double> amplitude; ///< The transmission less 1, times the area.
    Ellipse shape;
    double score = 0;    ///< What a matched filter gives for it: the root of its power in the recorded frame.
    double recorded = 1; ///< The share of its power that falls in the frame.
};

/// An estimate of Scatterer::recorded, from where its rays land. It has a floor, since a score is divided by
/// it.
double recordedShareOf(const Scatterer& scatterer, const CoarseGrid& grid);

/// As the kernels take them.
std::vector<math::DiskBatch> inBatches(std::span<const Scatterer> scatterers);

/// False for what is in focus at the sensor but not well inside the frame: the fringes of any object outside
/// look like that.
bool isMeasurable(const Scatterer& scatterer, const CoarseGrid& grid);

/// A peak below this share of the highest waits for a later round, when there is less clutter.
inline constexpr double batchShare = 0.08;

/// The peaks that are not just the blur of a higher one, or what the model's flaws leave of a known object,
/// highest first.
std::vector<Scatterer> newcomersAmong(std::vector<Scatterer> peaks, const std::vector<Scatterer>& known,
                                      const CoarseGrid& grid);

/// How far the optics may spread the parts of one object, beyond their blur.
struct Smear {
    double sideways = 0, depth = 0;
};

/// One for each object: parts that touch are merged, and those that only mend a part's blur are left out.
std::vector<Scatterer> bodiesOf(std::vector<Scatterer> parts, const CoarseGrid& grid,
                                const std::function<Smear(const Scatterer&)>& smearOf);

} // namespace hololoupe
