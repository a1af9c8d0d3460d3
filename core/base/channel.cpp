#include "core/base/channel.h"

#include "core/base/image.h"

namespace hololoupe {
namespace {

/// Sums in double, so that equal red, green and blue give exactly their own value.
Image lumaOf(const Image& red, const Image& green, const Image& blue) {
    Pixels<float> luma(red.size().area());
    std::visit(
        [&]<class Sample>(const Pixels<Sample>& reds) {
            if constexpr (std::is_arithmetic_v<Sample>) {
                const auto greens = green.as<Sample>();
                const auto blues = blue.as<Sample>();
                for (std::size_t i = 0; i < luma.size(); ++i)
                    luma[i] = static_cast<float>(0.299 * reds[i] + 0.587 * greens[i] + 0.114 * blues[i]);
            }
        },
        red.samples());
    return {red.size(), std::move(luma)};
}

} // namespace

int unlitSitesOf(Mosaic mosaic, Channel channel) {
    if (mosaic == Mosaic::None)
        return 0;
    const char lit = channel == Channel::Red ? 'R' : channel == Channel::Blue ? 'B' : 'G';
    const std::string filters = nameOf(mosaic);
    int unlit = 0;
    for (int site = 0; site < 4; ++site)
        unlit |= (filters[site] != lit) << site;
    return unlit;
}

Image channelOf(std::vector<Image> planes, Channel channel) {
    if (planes.size() == 1)
        return std::move(planes[0]);
    if (channel == Channel::Luma)
        return lumaOf(planes[0], planes[1], planes[2]);
    return std::move(planes[channel == Channel::Red ? 0 : channel == Channel::Green ? 1 : 2]);
}

} // namespace hololoupe
