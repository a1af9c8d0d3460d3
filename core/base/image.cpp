#include "core/base/image.h"

#include "core/base/error.h"

#include <algorithm>

namespace hololoupe {

Size checkedSize(std::int64_t width, std::int64_t height) {
    if (width < 1 || height < 1)
        throw Error("the image is empty ({} x {} pixels)", width, height);
    if (width > maxImageSide || height > maxImageSide)
        throw Error("{} x {} pixels is over the limit of {} a side", width, height, maxImageSide);
    if (width * height > maxImagePixels)
        throw Error("{} x {} pixels is over the limit of 268 million a frame", width, height);
    return {static_cast<int>(width), static_cast<int>(height)};
}

Image::Image(Size size, Samples samples) : Image(size, std::move(samples), nullptr) {
    if (bytes().size() != byteCount())
        throw std::logic_error("an image was given the wrong number of samples");
}

Image::Image(Size size, Samples type, std::unique_ptr<const Memory> onDevice)
    : size_(size), store_(new Store{std::move(type), std::move(onDevice)}) {}

const Image::Samples& Image::samples() const {
    const auto fetch = [this](auto& values) {
        values.resize(size_.area());
        onDevice()->read(0, byteCount(), values.data());
    };
    if (onDevice())
        std::call_once(store_->fetched, [&] { std::visit(fetch, store_->samples); });
    return store_->samples;
}

std::size_t Image::byteCount() const {
    return size_.area() *
           std::visit([]<class Sample>(const Pixels<Sample>&) { return sizeof(Sample); }, store_->samples);
}

std::span<const std::byte> Image::bytes() const {
    return std::visit([](const auto& values) { return std::as_bytes(std::span(values)); }, samples());
}

Image Image::cropped(Region region) const {
    if (region == Region::whole(size_))
        return *this;
    const auto crop = [&]<class Sample>(const Pixels<Sample>& whole) {
        Pixels<Sample> part(region.size().area());
        for (std::ptrdiff_t y = 0; y < region.height; ++y)
            std::copy_n(whole.begin() + (region.y + y) * size_.width + region.x, region.width,
                        part.begin() + y * region.width);
        return Image(region.size(), std::move(part));
    };
    return std::visit(crop, samples());
}

std::vector<float> Image::toFloats() const {
    std::vector<float> floats(size_.area());
    std::visit(
        [&]<class Sample>(const Pixels<Sample>& values) {
            if constexpr (std::is_arithmetic_v<Sample>)
                std::ranges::copy(values, floats.begin());
            else
                std::ranges::transform(values, floats.begin(), [](Sample value) { return std::abs(value); });
        },
        samples());
    return floats;
}

} // namespace hololoupe
