// Polynomials through the background of a coarse grid of cells, on the host.
#pragma once

#include "core/recipe/fringes.h"
#include "kernels/api/geometry.h"
#include "kernels/math/complex.h"

#include <optional>
#include <span>
#include <vector>

namespace hololoupe {

/// In radians, over u and v from -1 to 1.
struct Surface {
    struct Term {
        int powerU, powerV;
        double factor = 0;
    };
    std::vector<Term> terms;

    /// All the terms up to this order, at 0.
    explicit Surface(int order);
    double at(double u, double v) const;
};

/// The slope at the middle of an image, in cycles a pixel.
Frequency frequencyAtMiddle(const Surface& surface, Size image);

/// Follows the slopes of the phase, however often it wraps. `steps` holds two for each cell, as averageSteps
/// writes them.
Surface surfaceAlongSlopes(std::span<const math::Complex> steps, Size cells, Size image, int order);

struct BackgroundFit {
    Surface surface;
    std::vector<bool> isBackground; ///< For each cell.
    double misfit = 0;              ///< The median over those cells.
    /// What the best 30% of the usable cells stay within. Unlike the median, it compares fits of one picture.
    double trimmedMisfit = 0;
};

/// `means` is the wave in each cell, less `rough`. With no regions, the background is the largest part that a
/// polynomial fits well. Throws an Error if the regions are too few.
BackgroundFit fitBackground(std::span<const math::Complex> means, const Surface& rough, Size cells,
                            Size image, int order, std::span<const Region> regions);

/// The same for phases that are unwrapped already, of which only the usable cells count. There is nothing
/// where those are too few.
std::optional<BackgroundFit> fitBackground(const std::vector<double>& phases, const std::vector<bool>& usable,
                                           Size cells, int order);

/// Chooses among fits of rising order. A higher one is taken only where it leaves less than `betterFit` of
/// the misfit, since it also carries more of the noise into the parts that it bridges.
std::size_t simplestOf(std::span<const BackgroundFit> fits, double betterFit);

} // namespace hololoupe
