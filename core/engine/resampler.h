#pragma once

#include "kernels/api/buffer.h"

namespace hololoupe {

inline Size halved(Size size, int times = 1) {
    return times == 0 ? size : halved({(size.width + 1) / 2, (size.height + 1) / 2}, times - 1);
}

/// Halves and doubles the sampling of waves on the device. Pixel n of a coarse grid lies on pixel 2n of the
/// finer one.
class Resampler {
public:
    /// The part of the fine wave that is read or written.
    struct Fine {
        Region region;
        int width;  ///< Of the whole wave.
        int floats; ///< In a pixel.

        static Fine whole(Size size, int floats) { return {Region::whole(size), size.width, floats}; }
    };
    enum class Target { Replace, Add };

    explicit Resampler(Device& device) : device_(device) {}

    /// Both take at least one step.
    void halve(const Memory& source, Fine fine, Memory& target, int steps = 1);
    void enlarge(const Memory& source, Fine fine, Memory& target, Target use, int steps = 1);

private:
    Device& device_;
    Buffer<float> between_, step_;
};

} // namespace hololoupe
