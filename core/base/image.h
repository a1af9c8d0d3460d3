#pragma once

#include "core/base/pixels.h"
#include "kernels/api/geometry.h"
#include "kernels/api/memory.h"

#include <complex>
#include <cstdint>
#include <mutex>
#include <span>
#include <variant>
#include <vector>

namespace hololoupe {

inline constexpr int maxImageSide = 32768;
inline constexpr std::int64_t maxImagePixels = std::int64_t{1} << 28;

/// The size, once it is known to be within the limits. Throws an Error that quotes it otherwise.
Size checkedSize(std::int64_t width, std::int64_t height);

/// One channel of pixels, row 0 first. Camera samples keep their own type, so that they
/// cross the bus small; every other real type is held as float. Copies share the samples, which never change.
class Image {
public:
    using Samples =
        std::variant<Pixels<std::uint8_t>, Pixels<std::uint16_t>, Pixels<float>, Pixels<std::complex<float>>>;

    Image() : Image({}, Samples()) {}
    /// Takes exactly `size.area()` samples.
    Image(Size size, Samples samples);
    template <class Sample>
    Image(Size size, const std::vector<Sample>& samples)
        : Image(size, Pixels<Sample>(samples.begin(), samples.end())) {}

    /// Of samples that lie on a device, and are fetched only if the host asks for them. The empty `type`
    /// tells theirs.
    Image(Size size, Samples type, std::unique_ptr<const Memory> onDevice);

    Size size() const { return size_; }
    const Samples& samples() const;
    /// Null for an image in host memory.
    const Memory* onDevice() const { return store_->onDevice.get(); }
    bool isComplex() const { return holds<std::complex<float>>(); }

    template <class Sample>
    bool holds() const {
        return std::holds_alternative<Pixels<Sample>>(store_->samples);
    }
    template <class Sample>
    std::span<const Sample> as() const {
        return std::get<Pixels<Sample>>(samples());
    }
    std::span<const std::byte> bytes() const;
    std::size_t byteCount() const;

    /// The region must lie within the image.
    Image cropped(Region region) const;

    /// The samples as float; the modulus of complex ones.
    std::vector<float> toFloats() const;

private:
    struct Store {
        Samples samples;
        std::unique_ptr<const Memory> onDevice;
        std::once_flag fetched;
    };

    Size size_;
    std::shared_ptr<Store> store_;
};

} // namespace hololoupe
