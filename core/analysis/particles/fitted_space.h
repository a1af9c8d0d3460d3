#pragma once

#include "core/analysis/particles/scatterer.h"
#include "core/engine/sphere_map.h"

namespace hololoupe {

/// Scatterers are fitted in a plane wave, on square pixels. This relates that space to the recipe's own.
class FittedSpace {
public:
    /// `size` is the frame's. `optics` and `step` are those of the SquarePixels of the map's recorded region.
    /// The steep rays of a point source are modelled exactly for objects at the depth `exactAt`.
    FittedSpace(const Recipe& recipe, Size size, const Optics& optics, Point step, double exactAt = 0);

    CoarseGrid::Setting settingFor(Size image) const;
    /// The depths to search, in wavelengths. An object and its twin make the same hologram, so they are those
    /// of the longer side of the recipe's range.
    DepthRange range() const;

    /// The recipe's z, for a depth in wavelengths.
    double trueDepthOf(double z) const;
    Point pixelOf(const Scatterer& scatterer, const CoarseGrid& grid) const;
    /// In the picture's pixels.
    double radiusOf(const Scatterer& scatterer, const CoarseGrid& grid) const;

    /// How far coma spreads an object that lies off the axis of a wide point source.
    Smear smearOf(const Scatterer& scatterer, const CoarseGrid& grid) const;
    /// True when a fit that is exact at the scatterer's own depth would place it noticeably better.
    bool isSteep(const Scatterer& scatterer, const CoarseGrid& grid) const;

private:
    /// The angle, seen from the source, over which the scatterer's fitted rings spread.
    double apertureOf(const Scatterer& scatterer, const CoarseGrid& grid) const;

    const Recipe& recipe_;
    SphereMap map_;
    Optics optics_;
    Point step_;
    double metresPerDepth_; ///< The plane-wave depth that a fitted wavelength stands for.
    DepthRange planeWaveRange_;
};

} // namespace hololoupe
