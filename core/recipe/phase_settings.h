// What turns the phase of a plane into a measurement.
#pragma once

#include "core/base/names.h"
#include "kernels/api/geometry.h"

#include <optional>
#include <vector>

namespace hololoupe {

inline constexpr int maxFlatteningOrder = 6;

enum class Unwrapping {
    Fast,    ///< Weighted least squares, on the device.
    Quality, ///< From the most reliable pixels to the least, on the host.
};
template <>
inline constexpr std::array namesOf<Unwrapping> = {"fast", "quality"};

/// A polynomial that is fitted to the phase of the background, and taken out.
struct Flattening {
    std::optional<int> order;    ///< Without one, nothing is flattened.
    std::vector<Region> regions; ///< Where there is only background; else that is found.

    bool operator==(const Flattening&) const = default;
};

/// A sentence, if there are regions but they span too little of the image to hold the polynomial down. The
/// background is then found as if there were none.
std::optional<std::string> doubtAboutRegions(const Flattening& flattening, Size size);

/// What the phase tells about.
struct Material {
    bool reflects = false;
    double indexStep = 0;    ///< The object's refractive index less the medium's; 0 when not known.
    double increment = 0.18; ///< The index that dry mass adds, in mL/g, which is µm³/pg.

    bool operator==(const Material&) const = default;
};

} // namespace hololoupe
