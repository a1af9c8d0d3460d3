#pragma once

#include "core/base/names.h"

namespace hololoupe {

/// Users know the first as "clean", after the algorithm of radio astronomy.
enum class LocateMethod {
    Fit,       ///< Fits the clearest objects, takes them out, and looks again until only noise is left.
    Threshold, ///< Thresholds a volume of focus measures, as HoloTracker does.
};
template <>
inline constexpr std::array namesOf<LocateMethod> = {"clean", "threshold"};

/// What the threshold method computes of each plane.
enum class VoxelScore { Tenengrad, Gradient, Laplacian, Variance, Intensity };
template <>
inline constexpr std::array namesOf<VoxelScore> = {"tenengrad", "gradient", "laplacian", "variance",
                                                   "intensity"};

/// For a recipe that names no number of planes.
inline constexpr int defaultLocatePlanes = 200;

/// The depths, the planes, the band-pass and the crop are the recipe's.
struct LocateSettings {
    LocateMethod method = LocateMethod::Fit;

    // For the threshold method:
    VoxelScore measure = VoxelScore::Tenengrad;
    int window = 15; ///< The side of the square over which the measure is averaged.
    double sigmas = 10;
    bool fixesThreshold = false; ///< That of the first frame serves for all.
    int minVoxels = 10;
    int maxVoxels = 0;     ///< 0 for no limit.
    double firstPlane = 0; ///< A table in HoloTracker's layout counts its depths from here.

    bool operator==(const LocateSettings&) const = default;
};

struct LinkSettings {
    /// How far an object may move sideways from one frame to the next; 0 takes the range from the table.
    double search = 0;
    double depthSearch = 0; ///< The same in depth; 0 takes `search`.
    int memory = 0;         ///< For how many of the table's frames it may go missing.
    int minLength = 1;      ///< Tracks with fewer detections get no number.

    bool operator==(const LinkSettings&) const = default;
};

} // namespace hololoupe
