#pragma once

#include "core/recipe/locate_settings.h"
#include "kernels/api/buffer.h"

namespace hololoupe {

/// Turns the modulus of planes into a focus measure: some detail, averaged over a square around each pixel.
/// Borders are reflected, and an even window reaches one pixel further up and left than down and right.
class WindowedMeasure {
public:
    WindowedMeasure(Device& device, VoxelScore measure, int window)
        : device_(device), measure_(measure), window_(window) {}

    /// Device::measureStack, with the detail, the window and the means filled in.
    void apply(math::WindowArgs args, MeasuredStack stack);

private:
    Device& device_;
    VoxelScore measure_;
    int window_;
    Buffer<float> means_;
};

} // namespace hololoupe
