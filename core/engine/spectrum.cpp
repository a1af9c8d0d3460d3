#include "core/engine/spectrum.h"

#include "kernels/api/launch.h"

namespace hololoupe {

void Spectrum::update(const Wave& wave, Region window, const Grid& grid) {
    const Key key{wave.stamp, window, grid};
    if (key == key_)
        return;
    key_ = {};
    values_.reserve(device_, grid.size.area() * wave.count);
    const Memory* source = wave.values->get();
    if (grid.size != wave.size || window != Region::whole(wave.size)) {
        const std::size_t floats = grid.size.area() * wave.count * (wave.isComplex ? 2 : 1);
        Memory& padded = wave.count > 1 ? *paddedBatch_.reserve(device_, floats) : *values_;
        pad(wave, window, grid.size, padded);
        source = &padded;
    }
    device_.transformBatch(*source, wave.isComplex, grid.size, wave.count, *values_);
    key_ = key;
    stamp_ = newStamp();
}

void Spectrum::pad(const Wave& wave, Region window, Size gridSize, Memory& padded) {
    const math::PaddingArgs args{wave.size.width, window.x,       window.y,        window.width,
                                 window.height,   gridSize.width, gridSize.height, wave.isComplex};
    const Size margin{gridSize.width - window.width, gridSize.height - window.height};
    const Size borders{std::max(window.width, window.height), 4};
    const auto source = inParts(*wave.values, wave.floatCount());
    const auto border = inParts(border_.reserve(device_, borders.area() * wave.count), borders.area());
    const Parts<float> grid{&padded, gridSize.area() * (wave.isComplex ? 2 : 1)};
    const auto each = [&](Size size) { return Batch(size, wave.count); };
    run<math::smoothBorder>(device_, each(borders), args, source, border);
    run<math::padInside>(device_, each(window.size()), args, source, grid);
    run<math::padRight>(device_, each({margin.width, window.height}), args, source, border, grid);
    run<math::padBelow>(device_, each({window.width, margin.height}), args, source, border, grid);
    run<math::padCorner>(device_, each(margin), args, border, grid);
}

} // namespace hololoupe
