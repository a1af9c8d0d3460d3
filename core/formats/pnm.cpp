#include "core/base/error.h"
#include "core/formats/picture_source.h"
#include "core/formats/samples.h"

#include "core/formats/format.h"
#include <algorithm>
#include <charconv>

namespace hololoupe {
namespace {

/// Takes the next number off the text, past white space and comments.
std::int64_t takePnmNumber(std::string_view& text) {
    const auto skipTo = [&](std::size_t at) { text.remove_prefix(std::min(at, text.size())); };
    constexpr std::string_view space = " \t\n\v\f\r";
    skipTo(text.find_first_not_of(space));
    while (text.starts_with('#'))
        skipTo(text.find_first_not_of(space, text.find_first_of("\r\n")));
    if (text.empty())
        throw Error("the file is cut short: it ends where a number is due");
    std::int64_t number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem != std::errc() || number < 0)
        throw Error("the file is damaged: it has other text where a number is due");
    skipTo(end - text.data());
    return number;
}

/// Stores samples that are spelled in decimal as a binary file would.
std::string packPnmText(std::string_view text, std::size_t count, int bits) {
    std::string stored;
    for (std::size_t i = 0; i < count; ++i) {
        const std::int64_t sample = takePnmNumber(text);
        if (sample >> bits != 0)
            throw Error("the file is damaged: its sample {} does not fit in {} bits", sample, bits);
        if (bits == 16)
            stored += static_cast<char>(sample >> 8);
        stored += static_cast<char>(sample);
    }
    return stored;
}

std::unique_ptr<FrameSource> openPnm(InputFile file, const SourceOptions& /*options*/) {
    constexpr std::uint64_t signatureBytes = 2, longestHeader = 1 << 16;
    file.require(0, signatureBytes);
    const std::string start = file.read(0, std::min(file.size(), longestHeader));
    const bool isText = start[1] == '2' || start[1] == '3';
    const std::size_t channels = start[1] == '3' || start[1] == '6' ? 3 : 1;
    std::string_view rest = std::string_view(start).substr(signatureBytes);
    const std::int64_t width = takePnmNumber(rest);
    const Size size = checkedSize(width, takePnmNumber(rest));
    const std::int64_t largest = takePnmNumber(rest);
    if (largest < 1 || largest > 65535)
        throw Error("the header is damaged: it gives {} as the largest value", largest);

    const SampleType type{.bits = largest > 255 ? 16 : 8};
    const std::size_t count = size.area() * channels;
    const std::uint64_t bytes = count * (type.bits / 8);
    std::uint64_t offset = start.size() - rest.size() + 1;
    // One character ends the header. Only the length tells Windows' two from a first sample of 10.
    if (rest.starts_with("\r\n") && offset + 1 + bytes == file.size())
        ++offset;
    file.require(offset, count);
    std::string stored = isText ? packPnmText(file.read(offset, file.size() - offset), count, type.bits)
                                : file.read(offset, bytes);
    const std::span samples = std::as_writable_bytes(std::span(stored));
    swapByteOrder(samples, type.bits / 8);

    std::vector<Image> planes;
    for (std::size_t channel = 0; channel < channels; ++channel)
        planes.push_back(unpackPlane({samples.data(), type, channel, channels}, size));
    return sourceOfPlanes(channels == 1 ? "PGM" : "PPM", std::move(planes));
}

} // namespace

Format pnmFormat() {
    return {"PGM/PPM",
            {{"P2"}, {"P3"}, {"P5"}, {"P6"}},
            {".pgm", ".ppm", ".pnm"},
            Format::Contents::Picture,
            openPnm};
}

} // namespace hololoupe
