#pragma once

#include "core/base/image.h"
#include "core/base/warning.h"

#include <optional>

namespace hololoupe {

inline constexpr const char* saturatedCode = "saturated";

struct Saturation {
    double level = 0;    ///< The largest value that the camera gives, such as 4095.
    double fraction = 0; ///< Of the pixels, at that level.

    Warning warning() const;
};

/// Nothing unless enough pixels of a stored frame are clipped to matter.
std::optional<Saturation> findSaturation(const Image& frame);

} // namespace hololoupe
