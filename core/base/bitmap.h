#pragma once

#include "core/base/pixels.h"
#include "kernels/api/geometry.h"
#include <cstdint>

namespace hololoupe {

/// A finished picture, as a PNG or a film holds it. Its rows have no padding.
struct Bitmap {
    enum class Kind { Grey8, Grey16, Rgb8 };

    Bitmap() = default;
    Bitmap(Size pixels, Kind samples) : size(pixels), kind(samples), bytes(rowBytes() * size.height) {}

    std::size_t rowBytes() const {
        return size.width * (kind == Kind::Grey8 ? 1UL : kind == Kind::Grey16 ? 2 : 3);
    }

    Size size;
    Kind kind = Kind::Grey8;
    Pixels<std::uint8_t> bytes; ///< Sixteen bits are in the host's byte order.
};

} // namespace hololoupe
