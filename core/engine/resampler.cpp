#include "core/engine/resampler.h"

#include "kernels/api/launch.h"

namespace hololoupe {
namespace {

int offsetOf(const Resampler::Fine& fine) {
    return fine.floats * (fine.region.y * fine.width + fine.region.x);
}

} // namespace

// Each step goes through `between_`, so a step may write to the buffer that it reads.

void Resampler::halve(const Memory& source, Fine fine, Memory& target, int steps) {
    const int floats = fine.floats;
    const Size size = fine.region.size(), half = halved(size);
    const Size wide{floats * size.width, half.height}, narrow{floats * half.width, half.height};
    Memory& result = steps > 1 ? *step_.reserve(device_, narrow.area()) : target;
    run<math::halveColumns>(
        device_, wide,
        math::PyramidArgs{size.height, floats * fine.width, wide.width, floats, 0, offsetOf(fine)},
        Recast<const float>{&source}, between_.reserve(device_, wide.area()));
    run<math::halveRows>(device_, narrow, math::PyramidArgs{size.width, wide.width, narrow.width, floats},
                         between_, Recast<float>{&result});
    if (steps > 1)
        halve(result, Fine::whole(half, floats), target, steps - 1);
}

void Resampler::enlarge(const Memory& source, Fine fine, Memory& target, Target use, int steps) {
    const int floats = fine.floats;
    const Size size = fine.region.size(), half = halved(size), wide{floats * size.width, half.height};
    if (steps > 1)
        enlarge(source, Fine::whole(half, floats), *step_.reserve(device_, floats * half.area()),
                Target::Replace, steps - 1);
    run<math::doubleRows>(
        device_, wide, math::PyramidArgs{half.width, floats * half.width, wide.width, floats},
        Recast<const float>{steps > 1 ? step_.get() : &source}, between_.reserve(device_, wide.area()));
    run<math::doubleColumns>(device_, {wide.width, size.height},
                             math::PyramidArgs{half.height, wide.width, floats * fine.width, floats,
                                               use == Target::Add, offsetOf(fine)},
                             between_, Recast<float>{&target});
}

} // namespace hololoupe
