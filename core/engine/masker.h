#pragma once

#include "core/engine/clean_shape.h"
#include "core/engine/phase/flattener.h"
#include "core/engine/propagator.h"
#include "kernels/api/buffer.h"
#include "kernels/math/mask.h"

namespace hololoupe {

/// Does `fill` and `zero` cleans. They change the whole prepared wave, margins included, so that the disk
/// comes out exact in its own plane.
class Masker {
public:
    explicit Masker(Device& device) : device_(device) {}

    void apply(const Clean& clean, const Optics& optics, Propagation& propagation, const Grid& grid,
               Buffer<math::Complex>& wave);

private:
    static constexpr int surroundCells = 24;

    /// The phase of the background around the shape, where a fill must follow it. Waits for the device.
    std::optional<Surface> surfaceAround(const math::MaskArgs& args, Size patch,
                                         const Buffer<float>& distances);

    Device& device_;
    Flattener flattener_{device_, surroundCells};
    Buffer<float> surround_;
    DistanceMap distances_;
    Buffer<math::Complex> patch_, change_;
    Buffer<math::Tally> level_;
};

} // namespace hololoupe
