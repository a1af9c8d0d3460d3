#pragma once

#include "core/base/progress.h"
#include "core/engine/wave.h"
#include "core/recipe/recipe.h"

#include <functional>

namespace hololoupe {

/// The pictures that take a whole sweep of planes. They come in pairs, and each pair is kept.
class VolumeStage {
public:
    /// All that the planes depend on.
    struct Sweep {
        Stamp spectrum = 0;
        Optics optics;
        std::optional<Band> band;
        Region region;
        std::vector<double> depths;

        bool operator==(const Sweep&) const = default;
    };
    /// Writes the sweep's region of the plane at z.
    using Refocus = std::function<void(double z, math::Projection, Memory&)>;

    struct Sharpest {
        Buffer<float> modulus;
        Buffer<float> depth; ///< In micrometres.
    };
    /// The modulus along a row and along a column, with one row for each plane.
    struct Slices {
        Buffer<float> xz, yz;
    };

    explicit VolumeStage(Device& device) : device_(device) {}

    const Sharpest& sharpest(const Sweep& sweep, Mode mode, const Refocus& refocus, const Progress& progress);
    /// `through` is a pixel of the sweep's region.
    const Slices& slices(const Sweep& sweep, Point through, const Refocus& refocus, const Progress& progress);

private:
    /// From cells_ into spread_.
    void spreadSharpness(Size cells);

    Device& device_;
    Buffer<math::Complex> plane_;
    Buffer<float> cells_, halfSpread_, spread_, best_;
    Sweep sharpestSweep_, slicesSweep_;
    Point slicesPoint_;
    Sharpest sharpest_;
    Slices slices_;
};

} // namespace hololoupe
