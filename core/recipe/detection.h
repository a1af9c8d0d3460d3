#pragma once

#include <optional>

namespace hololoupe {

/// One object in one frame. Lengths are in metres, from the centre of the top-left pixel.
struct Detection {
    int frame = 0;
    double x = 0, y = 0, z = 0;
    double radius = 0;
    double strength = 0; ///< How far it stands out of the noise, in standard deviations.
    int voxels = 0;      ///< Above the threshold; 0 for a method that has none.
    std::optional<int> track;
    int extraRow = -1; ///< Its row among the further columns of its table, if there are any.

    bool operator==(const Detection&) const = default;
};

} // namespace hololoupe
