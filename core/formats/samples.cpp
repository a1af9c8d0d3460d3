#include "core/formats/samples.h"

#include <fmt/core.h>

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <cstring>

namespace hololoupe {
namespace {

static_assert(std::endian::native == std::endian::little, "samples are widened by padding their end");

/// Takes samples of 1 to 32 bits, which may start anywhere in a byte.
std::uint64_t packedBits(const std::byte* bytes, std::size_t index, int bits) {
    const std::size_t begin = index * bits;
    const std::size_t end = begin + bits;
    std::uint64_t window = 0;
    for (std::size_t byte = begin / 8; byte * 8 < end; ++byte)
        window = window << 8 | std::to_integer<std::uint64_t>(bytes[byte]);
    return window >> (8 - end % 8) % 8 & ((std::uint64_t{1} << bits) - 1);
}

std::uint64_t integerBits(const std::byte* bytes, std::size_t index, int bits) {
    if (bits % 8 != 0)
        return packedBits(bytes, index, bits);
    std::uint64_t value = 0;
    std::memcpy(&value, bytes + index * (bits / 8), bits / 8);
    return value;
}

template <class Stored, class Sample>
void unpackWhole(const StoredSamples& stored, std::span<Sample> samples) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        Stored value{};
        std::memcpy(static_cast<void*>(&value),
                    stored.bytes + (stored.first + i * stored.stride) * sizeof value, sizeof value);
        samples[i] = static_cast<Sample>(value);
    }
}

template <class Sample>
void unpackIntegers(const StoredSamples& stored, std::span<Sample> samples) {
    const int spareBits = 64 - stored.type.bits;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::uint64_t value =
            integerBits(stored.bytes, stored.first + i * stored.stride, stored.type.bits);
        samples[i] = stored.type.kind == SampleType::Kind::Signed
                         ? static_cast<Sample>(static_cast<std::int64_t>(value << spareBits) >> spareBits)
                         : static_cast<Sample>(value);
    }
}

template <class Sample>
void unpackInto(const StoredSamples& stored, std::span<Sample> samples) {
    if (stored.type.isNative())
        unpackWhole<Sample>(stored, samples);
    else if (stored.type.kind != SampleType::Kind::Float)
        unpackIntegers(stored, samples);
    else if (stored.type.bits == 16)
        unpackWhole<Eigen::half>(stored, samples);
    else
        unpackWhole<double>(stored, samples);
}

} // namespace

std::string SampleType::name() const {
    return fmt::format("{}{}", kind == Kind::Float ? "float" : kind == Kind::Signed ? "int" : "uint", bits);
}

bool SampleType::isSupported() const {
    if (kind == Kind::Float)
        return bits == 16 || bits == 32 || bits == 64;
    return (bits >= 1 && bits <= 32) || bits == 64;
}

bool SampleType::isNative() const {
    return (kind == Kind::Unsigned && (bits == 8 || bits == 16)) || (kind == Kind::Float && bits == 32);
}

Image::Samples SampleType::allocate(std::size_t count) const {
    if (kind != Kind::Unsigned || bits > 16)
        return Pixels<float>(count);
    if (bits > 8)
        return Pixels<std::uint16_t>(count);
    return Pixels<std::uint8_t>(count);
}

void unpack(const StoredSamples& stored, Image::Samples& samples, std::size_t at, std::size_t count) {
    std::visit(
        [&]<class Sample>(Pixels<Sample>& values) {
            if constexpr (std::is_arithmetic_v<Sample>)
                unpackInto(stored, std::span(values).subspan(at, count));
            else // The standard lays complex numbers out as pairs of their parts.
                unpackInto(stored, std::span(reinterpret_cast<float*>(values.data() + at), 2 * count));
        },
        samples);
}

Image unpackPlane(const StoredSamples& stored, Size size) {
    Image::Samples samples = stored.type.allocate(size.area());
    unpack(stored, samples, 0, size.area());
    return {size, std::move(samples)};
}

std::span<std::byte> writableBytes(Image::Samples& samples) {
    return std::visit([](auto& values) { return std::as_writable_bytes(std::span(values)); }, samples);
}

void swapByteOrder(std::span<std::byte> bytes, std::size_t sampleBytes) {
    for (std::size_t at = 0; sampleBytes > 1 && at + sampleBytes <= bytes.size(); at += sampleBytes)
        std::ranges::reverse(bytes.subspan(at, sampleBytes));
}

std::vector<Image> greyIfEqual(std::vector<Image> planes) {
    if (planes[0].samples() == planes[1].samples() && planes[1].samples() == planes[2].samples())
        planes.resize(1);
    return planes;
}

} // namespace hololoupe
