#include "core/engine/square_pixels.h"

#include "core/base/image.h"
#include "kernels/api/launch.h"

#include <cmath>

namespace hololoupe {

SquarePixels squarePixelsOf(Device& device, const Wave& wave, const Optics& optics, Buffer<float>& storage) {
    const double aspect = optics.pixelAspect();
    if (aspect == 1)
        return {wave, optics, {1, 1}};
    const Point step{std::min(aspect, 1.0), std::min(1 / aspect, 1.0)};
    Optics square = optics;
    square.pixel *= step.x;
    square.pixelY = 0;
    const Size size =
        checkedSize(std::llround(wave.size.width / step.x), std::llround(wave.size.height / step.y));
    const math::ResampleArgs args{.x = {.count = wave.size.width, .step = static_cast<float>(step.x)},
                                  .y = {.count = wave.size.height, .step = static_cast<float>(step.y)},
                                  .bend = math::BendNone,
                                  .isComplex = wave.isComplex,
                                  .width = size.width,
                                  .projection = wave.isComplex ? math::ProjectField : math::ProjectReal};
    const Wave result{&storage, size, wave.isComplex, newStamp()};
    run<math::resampleWave>(device, size, args, *wave.values, storage.reserve(device, result.floatCount()));
    return {result, square, step};
}

} // namespace hololoupe
