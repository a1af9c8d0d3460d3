#pragma once

#include "core/base/channel.h"
#include "core/base/image.h"

#include <string>

namespace hololoupe {

/// A real number as a file stores it.
struct SampleType {
    enum class Kind { Unsigned, Signed, Float };

    Kind kind = Kind::Unsigned;
    int bits = 8;

    /// "uint12", "int16", "float32", ...
    std::string name() const;
    /// Whether unpack() reads it.
    bool isSupported() const;
    /// Whether an Image holds it bit for bit, so that it needs no unpacking.
    bool isNative() const;
    /// Zeroed samples of the type in which an Image holds this one.
    Image::Samples allocate(std::size_t count) const;
};

/// Samples side by side: in the host's byte order when they are whole bytes, else most significant bit first.
struct StoredSamples {
    const std::byte* bytes;
    SampleType type;
    std::size_t first = 0;
    std::size_t stride = 1;
};

/// Converts `count` stored samples into `samples`, from index `at` on.
void unpack(const StoredSamples& stored, Image::Samples& samples, std::size_t at, std::size_t count);

Image unpackPlane(const StoredSamples& stored, Size size);

std::span<std::byte> writableBytes(Image::Samples& samples);
void swapByteOrder(std::span<std::byte> bytes, std::size_t sampleBytes);

/// Keeps one of red, green and blue planes that are all the same.
std::vector<Image> greyIfEqual(std::vector<Image> planes);

} // namespace hololoupe
