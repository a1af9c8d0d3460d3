#pragma once

#include "core/engine/objects/pyramid.h"

#include <functional>
#include <span>

namespace hololoupe {

/// A periodic grid that holds a box of some plane, and the rings that the box casts on the frame. No ray
/// between the two wraps around it.
class RingWindow {
public:
    /// The box is in the level's pixels. The window serves all planes up to the plane-wave depth `farthest`.
    RingWindow(const Levels& levels, int level, Region box, double farthest);

    Region box() const { return box_; }
    /// The pixels of the frame that the rings fall on.
    Region rings() const { return rings_; }
    Region whole() const { return whole_; }
    math::Transfer toPlane(double z) const { return transferTo(grid_, optics_, optics_.trueDepth(z)); }
    math::Transfer toSensor(double z) const { return transferFrom(grid_, optics_, optics_.trueDepth(z)); }

private:
    Optics optics_;
    Region box_, rings_, whole_;
    Grid grid_;
};

/// Propagates a block within a window.
class WindowPropagator {
public:
    explicit WindowPropagator(Device& device) : device_(device) {}

    /// Transforms the part of the block that lies in the window. The rest of the window counts as 0.
    void load(const Block& block, Region window);
    /// Blurs what was loaded. The sigma is in pixels.
    void smooth(float sigma);
    /// The wave that was loaded, in another plane. The next call overwrites it.
    Block in(const math::Transfer& transfer, Region region);
    /// The same for many functions that differ only in their depth, a few at a time. visit(first, count,
    /// planes) gets planes that follow each other.
    void sweep(std::span<const math::Transfer> transfers, Region region,
               const std::function<void(int first, int count, const Buffer<math::Complex>& planes)>& visit);
    /// Like in(), but in one step, for a block that is needed in one plane only. What was loaded stays.
    Block send(const Block& block, Region window, const math::Transfer& transfer, Region region,
               float gain = 1);

private:
    Device& device_;
    Region window_;
    Buffer<math::Complex> spectrum_, plane_;
};

} // namespace hololoupe
