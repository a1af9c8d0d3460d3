#pragma once

#include "core/engine/phase/background_fit.h"
#include "core/engine/wave.h"
#include "core/recipe/phase_settings.h"
#include "kernels/math/flatten.h"

namespace hololoupe {

/// Along each side of the grid on which a plane's background is found.
inline constexpr int usualBackgroundCells = 64;
Size backgroundCellsOf(Size size, int mostCells = usualBackgroundCells);

math::SurfaceArgs surfaceArgsFor(const Surface& surface, Size size, Size cells = {});

/// Fits a polynomial to the phase of a complex plane's background, and takes it out.
class Flattener {
public:
    explicit Flattener(Device& device, int mostCells = usualBackgroundCells)
        : device_(device), mostCells_(mostCells) {}

    /// Waits for the device.
    BackgroundFit fit(const Wave& plane, int order, std::span<const Region> regions = {});
    /// One fit for each order from 0 on. Waits for the device.
    std::vector<BackgroundFit> fitUpTo(const Wave& plane, int order);
    void subtract(const Surface& surface, Size size, Buffer<float>& plane);

private:
    struct CellMeans {
        Size grid;
        Surface rough;
        std::vector<math::Complex> means; ///< Less the rough surface.
    };

    CellMeans average(const Wave& plane, int order);

    Device& device_;
    int mostCells_;
    Buffer<math::Complex> cells_;
};

} // namespace hololoupe
