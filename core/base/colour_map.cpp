#include "core/base/colour_map.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hololoupe {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

struct LinearRgb {
    double red, green, blue;

    bool displayable() const {
        return std::min({red, green, blue}) >= 0 && std::max({red, green, blue}) <= 1;
    }
};

/// The maps are paths through Oklab, in which equal steps look equal; the matrices define that space.
LinearRgb fromOklch(double lightness, double chroma, double hueDegrees) {
    const double a = chroma * std::cos(hueDegrees / 360 * fullTurn),
                 b = chroma * std::sin(hueDegrees / 360 * fullTurn);
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
            -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
            -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

std::uint32_t toSrgb(double linear) {
    const double value = std::clamp(linear, 0.0, 1.0);
    return std::lround(255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * std::pow(value, 1 / 2.4) - 0.055));
}

/// Gives up chroma, never lightness, where a screen cannot show the colour.
std::uint32_t displayColour(double lightness, double chroma, double hueDegrees) {
    while (chroma > 0.001 && !fromOklch(lightness, chroma, hueDegrees).displayable())
        chroma -= 0.001;
    const LinearRgb colour = fromOklch(lightness, chroma, hueDegrees);
    return 0xff000000 | toSrgb(colour.red) << 16 | toSrgb(colour.green) << 8 | toSrgb(colour.blue);
}

std::uint32_t colourAt(ColourMap map, std::uint32_t index) {
    const double t = index / 255.0, fromMiddle = std::abs(2 * t - 1);
    switch (map) {
    case ColourMap::Ocean:
        return displayColour(0.27 + 0.66 * t, 0.09 + 0.09 * fromMiddle * t, 300 - 200 * t);
    case ColourMap::Ember:
        return displayColour(0.12 + 0.86 * t, 0.04 + 0.15 * std::sin(t * fullTurn / 2), 275 + 185 * t);
    case ColourMap::Balance:
        return displayColour(0.97 - 0.55 * fromMiddle, 0.16 * std::sin(1.9 * fromMiddle), t < 0.5 ? 255 : 28);
    case ColourMap::Cyclic:
        return displayColour(0.92 - 0.64 * fromMiddle,
                             0.13 * std::sin(fromMiddle * fullTurn / 2) + 0.07 * fromMiddle * fromMiddle,
                             t < 0.5 ? 225 + 95 * fromMiddle * fromMiddle
                                     : 60 - 100 * fromMiddle * fromMiddle);
    case ColourMap::Grey:
        break;
    }
    return 0xff000000 | index * 0x010101;
}

} // namespace

const Palette& paletteOf(ColourMap map) {
    static const auto palettes = [] {
        std::array<Palette, namesOf<ColourMap>.size()> all{};
        for (std::size_t which = 0; which < all.size(); ++which)
            for (std::uint32_t index = 0; index < all[which].size(); ++index)
                all[which][index] = colourAt(static_cast<ColourMap>(which), index);
        return all;
    }();
    return palettes.at(static_cast<std::size_t>(map));
}

} // namespace hololoupe
