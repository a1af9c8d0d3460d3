#pragma once

#include "core/engine/phase/flattener.h"
#include "core/engine/phase/least_squares_unwrap.h"
#include "core/engine/wave.h"
#include "core/recipe/recipe.h"

namespace hololoupe {

/// Flattens and unwraps a whole plane, whatever part of it is shown.
class PhaseStage {
public:
    /// All that the plane depends on.
    struct Plane {
        Stamp wave = 0;
        Size size;
        Optics optics;
        std::optional<Band> band;
        double z = 0;

        bool operator==(const Plane&) const = default;
    };
    /// Writes the whole complex plane.
    using Refocus = std::function<void(Memory&)>;

    explicit PhaseStage(Device& device) : device_(device) {}

    Wave flattened(const Plane& plane, const Flattening& flattening, const Refocus& refocus);

    /// Shows the last plane's phase plus whole turns, which are 0 over most of the background.
    void showUnwrapped(Unwrapping method, double scale, Region region, Buffer<float>& values,
                       const Progress& progress);

private:
    void unwrap(Unwrapping method, const Progress& progress);

    Device& device_;
    Kept<std::pair<Plane, Flattening>> keptPlane_;
    Wave plane_;
    Buffer<float> values_;
    Flattener flattener_{device_};
    std::vector<bool> isBackground_; ///< For each cell.

    Kept<std::pair<Stamp, Unwrapping>> keptTurns_;
    LeastSquaresUnwrap leastSquares_{device_};
    Buffer<float> phase_, turns_, cellTurns_;
    float baseTurns_ = 0;
};

} // namespace hololoupe
