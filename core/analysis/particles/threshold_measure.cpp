#include "core/analysis/particles/threshold_measure.h"

namespace hololoupe {
namespace {

math::Detail detailOf(VoxelScore measure) {
    switch (measure) {
    case VoxelScore::Laplacian:
        return math::DetailLaplace;
    case VoxelScore::Variance:
        return math::DetailDeviation;
    case VoxelScore::Intensity:
        return math::DetailLevel;
    default:
        return math::DetailSobel;
    }
}

} // namespace

void WindowedMeasure::apply(math::WindowArgs args, MeasuredStack stack) {
    args.side = window_;
    if (measure_ == VoxelScore::Variance) {
        math::WindowArgs level = args;
        level.detail = math::DetailLevel;
        level.isRooted = 1;
        level.threshold = HL_LARGEST;
        Memory& means = *means_.reserve(device_, Size{args.width, args.height}.area() * args.planes);
        device_.measureStack(level, {.modulus = stack.modulus, .values = &means, .tallies = stack.tallies});
        stack.means = &means;
    }
    args.detail = detailOf(measure_);
    args.isRooted = measure_ == VoxelScore::Tenengrad;
    device_.measureStack(args, stack);
}

} // namespace hololoupe
