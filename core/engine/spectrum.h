#pragma once

#include "core/engine/propagation.h"
#include "core/engine/wave.h"

namespace hololoupe {

/// The padded Fourier transform of a wave, or of a window of it; redone only when one of them changes.
class Spectrum {
public:
    explicit Spectrum(Device& device) : device_(device) {}

    /// `window` has the size of `grid.wave`.
    void update(const Wave& wave, Region window, const Grid& grid);

    const Buffer<math::Complex>& values() const { return values_; }
    Stamp stamp() const { return stamp_; }

private:
    struct Key {
        Stamp wave = 0;
        Region window;
        Grid grid;

        bool operator==(const Key&) const = default;
    };

    void pad(const Wave& wave, Region window, Size gridSize, Memory& padded);

    Device& device_;
    Key key_;
    Stamp stamp_ = 0;
    Buffer<math::Complex> values_, border_;
    Buffer<float> paddedBatch_; ///< A single wave is padded in `values_`.
};

} // namespace hololoupe
