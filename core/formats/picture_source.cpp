#include "core/formats/picture_source.h"
#include "core/formats/samples.h"

namespace hololoupe {
namespace {

class PictureSource final : public FrameSource {
public:
    PictureSource(const std::string& format, std::vector<Image> planes)
        : info_{.format = format,
                .samples = planes[0].holds<std::uint8_t>() ? "uint8" : "uint16",
                .size = planes[0].size(),
                .colour = planes.size() > 1},
          planes_(std::move(planes)) {}

    const SourceInfo& info() const override { return info_; }
    Image read(int /*frame*/, Channel channel) override { return channelOf(planes_, channel); }

private:
    SourceInfo info_;
    std::vector<Image> planes_;
};

} // namespace

std::unique_ptr<FrameSource> sourceOfPlanes(const std::string& format, std::vector<Image> planes) {
    return std::make_unique<PictureSource>(format, std::move(planes));
}

std::vector<Image> planesOfPixels(Image::Samples pixels, Size size, std::size_t channels) {
    if (channels == 1)
        return {Image(size, std::move(pixels))};
    const std::span<const std::byte> bytes = writableBytes(pixels);
    const SampleType type{.bits = static_cast<int>(8 * bytes.size() / (size.area() * channels))};
    const auto plane = [&](std::size_t channel) {
        return unpackPlane({bytes.data(), type, channel, channels}, size);
    };
    return channels < 3 ? std::vector{plane(0)} : greyIfEqual({plane(0), plane(1), plane(2)});
}

} // namespace hololoupe
