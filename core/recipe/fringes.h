// What tells the wave from the fringes that carry it.
#pragma once

#include <optional>
#include <vector>

namespace hololoupe {

inline constexpr std::size_t maxNotches = 64;
inline constexpr int maxShiftedFrames = 64;

/// In cycles a pixel, along x and y. The spectrum repeats, so 0.6 is also -0.4.
struct Frequency {
    double x = 0;
    double y = 0;

    bool operator==(const Frequency&) const = default;
};

/// A disk of the spectrum.
struct FrequencyDisk {
    Frequency centre;
    double radius = 0; ///< In cycles a pixel.

    bool operator==(const FrequencyDisk&) const = default;
};

/// The part of an off-axis hologram's spectrum that holds the wave. What is not given is found.
struct Sideband {
    std::optional<Frequency> carrier;
    std::optional<double> radius;
    bool isSoft = true; ///< A hard edge keeps a little more detail, and rings.

    bool operator==(const Sideband&) const = default;
};

/// How the frames of a phase-shifting recording belong together.
struct PhaseShifts {
    std::optional<int> frames; ///< In each set; else as many as there are steps, or else the whole input.
    std::vector<double> steps; ///< The reference's phase in each frame of a set, in degrees; else estimated.

    /// How many frames of an input of this length make one set.
    int setLength(int inputFrames) const {
        return frames.value_or(steps.empty() ? inputFrames : static_cast<int>(steps.size()));
    }
    /// The frames of the set that one belongs to. Throws an Error unless that is whole.
    std::vector<int> setAround(int frame, int inputFrames) const;

    bool operator==(const PhaseShifts&) const = default;
};

} // namespace hololoupe
