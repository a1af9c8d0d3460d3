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

/// Every fifth colour of the maps by Stéfan van der Walt, Nathaniel Smith and Eric Firing (CC0). Those
/// between follow to within one level.
using Anchors = std::array<std::uint32_t, 52>;
constexpr Anchors viridisAnchors = {
    0x440154, 0x46085c, 0x471063, 0x481769, 0x481d6f, 0x482475, 0x472a7a, 0x46307e, 0x453781,
    0x433d84, 0x414287, 0x3f4889, 0x3d4e8a, 0x3a538b, 0x38598c, 0x355e8d, 0x33638d, 0x31688e,
    0x2e6d8e, 0x2c718e, 0x2a768e, 0x297b8e, 0x27808e, 0x25848e, 0x23898e, 0x218e8d, 0x20928c,
    0x1f978b, 0x1e9c89, 0x1fa188, 0x21a585, 0x24aa83, 0x28ae80, 0x2eb37c, 0x35b779, 0x3dbc74,
    0x46c06f, 0x50c46a, 0x5ac864, 0x65cb5e, 0x70cf57, 0x7cd250, 0x89d548, 0x95d840, 0xa2da37,
    0xb0dd2f, 0xbddf26, 0xcae11f, 0xd8e219, 0xe5e419, 0xf1e51d, 0xfde725};
constexpr Anchors magmaAnchors = {
    0x000004, 0x02020b, 0x050416, 0x090720, 0x0e0b2b, 0x140e36, 0x1a1042, 0x21114e, 0x29115a,
    0x311165, 0x390f6e, 0x420f75, 0x4a1079, 0x52137c, 0x5a167e, 0x621980, 0x6a1c81, 0x721f81,
    0x792282, 0x812581, 0x892881, 0x912b81, 0x992d80, 0xa1307e, 0xaa337d, 0xb2357b, 0xba3878,
    0xc23b75, 0xca3e72, 0xd2426f, 0xd9466b, 0xe04c67, 0xe75263, 0xec5860, 0xf1605d, 0xf4695c,
    0xf7725c, 0xf97b5d, 0xfb8560, 0xfc8e64, 0xfd9869, 0xfea16e, 0xfeaa74, 0xfeb47b, 0xfebd82,
    0xfec68a, 0xfecf92, 0xfed89a, 0xfde2a3, 0xfdebac, 0xfcf4b6, 0xfcfdbf};

std::uint32_t colourAmong(const Anchors& anchors, std::uint32_t index) {
    const std::uint32_t below = anchors[index / 5], above = anchors[(index + 4) / 5], steps = index % 5;
    std::uint32_t colour = 0xff000000;
    for (const int shift : {16, 8, 0})
        colour |= ((below >> shift & 0xff) * (5 - steps) + (above >> shift & 0xff) * steps + 2) / 5 << shift;
    return colour;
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
    case ColourMap::Viridis:
        return colourAmong(viridisAnchors, index);
    case ColourMap::Magma:
        return colourAmong(magmaAnchors, index);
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
