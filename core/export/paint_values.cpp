#include "core/export/paint_values.h"
#include <cmath>
#include <cstring>

namespace hololoupe {

Bitmap paintValues(std::span<const float> values, Size size, const Look& look) {
    if (look.map == ColourMap::Grey) {
        Bitmap picture(size, Bitmap::Kind::Grey8);
        std::ranges::transform(values, picture.bytes.begin(),
                               [&](float value) { return look.indexOf(value); });
        return picture;
    }
    Bitmap picture(size, Bitmap::Kind::Rgb8);
    const Palette& palette = paletteOf(look.map);
    for (auto byte = picture.bytes.begin(); const float value : values) {
        const std::uint32_t colour = palette[look.indexOf(value)];
        for (const int shift : {16, 8, 0})
            *byte++ = colour >> shift & 0xff;
    }
    return picture;
}

Bitmap paintDeepGrey(std::span<const float> values, Size size, Limits limits) {
    constexpr double top = 65535;
    const double low = limits.low, scale = top / (limits.high - low);
    Bitmap picture(size, Bitmap::Kind::Grey16);
    for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
        const double place = (values[pixel] - low) * scale;
        const auto level = static_cast<std::uint16_t>(place > 0 ? std::round(std::min(place, top)) : 0);
        std::memcpy(&picture.bytes[pixel * sizeof level], &level, sizeof level);
    }
    return picture;
}

} // namespace hololoupe
