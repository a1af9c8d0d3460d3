#include "core/engine/volume_stage.h"

#include <array>

#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

template <class Visit>
void forEachPlane(Device& device, const std::vector<double>& depths, const Progress& progress, Visit visit) {
    for (std::size_t plane = 0; plane < depths.size(); ++plane) {
        if (plane % 16 == 0)
            device.finish(); // Or a GPU's queue would run far ahead of the progress, and of a cancel.
        progress.report(static_cast<double>(plane) / static_cast<double>(depths.size()));
        visit(static_cast<int>(plane), depths[plane]);
    }
}

struct Reach {
    int stride; ///< In cells.
    float own, spread;
};

/// Blurs over about 100, 18 and 8 pixels, nested so that they add up with weights of 1.2, 4 and 1. The widest
/// lets an object outvote its own fringes, the next lets a disk's rim outvote the spot that it casts on its
/// axis, and the narrowest lets a faint neighbour keep its depth.
constexpr std::array<Reach, 3> reaches = {{{12, 1, 0.3f}, {2, 1, 4}, {1, 0, 1}}};

} // namespace

void VolumeStage::spreadSharpness(Size cells) {
    const Buffer<float>* source = &cells_;
    for (const auto& [stride, own, spread] : reaches) {
        const math::SharpestArgs alongRows{
            .columns = cells.width, .rows = cells.height, .across = stride, .spread = 1},
            alongColumns{
                .columns = cells.width, .rows = cells.height, .down = stride, .own = own, .spread = spread};
        run<math::spreadSharpness>(device_, cells, alongRows, cells_, *source, halfSpread_);
        run<math::spreadSharpness>(device_, cells, alongColumns, cells_, halfSpread_, spread_);
        source = &spread_;
    }
}

const VolumeStage::Sharpest& VolumeStage::sharpest(const Sweep& sweep, Mode mode, const Refocus& refocus,
                                                   const Progress& progress) {
    if (sweep == sharpestSweep_)
        return sharpest_;
    sharpestSweep_ = {};
    const Size size = sweep.region.size();
    const Size cells{(size.width + HL_CELL - 1) / HL_CELL, (size.height + HL_CELL - 1) / HL_CELL};
    for (Buffer<float>* buffer : {&best_, &sharpest_.modulus, &sharpest_.depth})
        buffer->reserve(device_, size.area());
    plane_.reserve(device_, size.area());
    for (Buffer<float>* buffer : {&cells_, &halfSpread_, &spread_})
        buffer->reserve(device_, cells.area());
    // Only an in-line hologram is known to be lit at level 1.
    const float brightest = kindOf(mode).isInline ? 1.0f : 1e18f;
    forEachPlane(device_, sweep.depths, progress, [&](int plane, double z) {
        const math::SharpestArgs args{.width = size.width,
                                      .height = size.height,
                                      .columns = cells.width,
                                      .rows = cells.height,
                                      .brightest = brightest,
                                      .z = static_cast<float>(z * 1e6),
                                      .isFirst = plane == 0};
        refocus(z, math::ProjectField, *plane_);
        run<math::cellSharpness>(device_, cells, args, plane_, cells_);
        spreadSharpness(cells);
        run<math::keepSharpest>(device_, size, args, plane_, spread_, best_, sharpest_.modulus,
                                sharpest_.depth);
    });
    sharpestSweep_ = sweep;
    return sharpest_;
}

const VolumeStage::Slices& VolumeStage::slices(const Sweep& sweep, Point through, const Refocus& refocus,
                                               const Progress& progress) {
    if (sweep == slicesSweep_ && through == slicesPoint_)
        return slices_;
    slicesSweep_ = {};
    const Size size = sweep.region.size();
    const int x = static_cast<int>(through.x) - sweep.region.x,
              y = static_cast<int>(through.y) - sweep.region.y;
    plane_.reserve(device_, size.area());
    slices_.xz.reserve(device_, size.width * sweep.depths.size());
    slices_.yz.reserve(device_, size.height * sweep.depths.size());
    forEachPlane(device_, sweep.depths, progress, [&](int plane, double z) {
        refocus(z, math::ProjectModulus, *plane_);
        const auto modulus = recast<float>(plane_);
        run<math::copyLine>(device_, {size.width, 1}, math::LineArgs{y * size.width, 1, plane * size.width},
                            modulus, slices_.xz);
        run<math::copyLine>(device_, {size.height, 1}, math::LineArgs{x, size.width, plane * size.height},
                            modulus, slices_.yz);
    });
    slicesSweep_ = sweep;
    slicesPoint_ = through;
    return slices_;
}

} // namespace hololoupe
