#pragma once

#include "core/base/progress.h"
#include "core/engine/propagation.h"
#include "core/engine/wave.h"
#include <tuple>

namespace hololoupe {

/// Finds the phase at the sensor that leaves the plane z with compact objects and no twin. Asked for more
/// rounds than before, it goes on from where it was, and gives what it would have given at once.
class TwinRemover {
public:
    explicit TwinRemover(Device& device) : device_(device) {}

    Wave update(const Wave& hologram, const Recipe& recipe, const Progress& progress);

    /// How many rounds need not be done again.
    int roundsHeld(const Wave& hologram, const Recipe& recipe) const;

private:
    using Problem = std::tuple<Stamp, Optics, Pad, double>;

    void doRound(const Wave& hologram, const Recipe& recipe, const Grid& grid, int round);

    Device& device_;
    Problem problem_;
    int rounds_ = 0;
    Buffer<math::Tally> recorded_;
    Buffer<math::Complex> wave_, object_; ///< Over the grid.
    Buffer<float> lighting_, levels_, departures_;
    Kept<std::pair<Problem, int>> cropped_;
    Buffer<float> result_;
};

} // namespace hololoupe
