#include "core/formats/arrays/stored_array.h"
#include "core/formats/registry.h"

namespace hololoupe {
namespace {

Element elementOf(const RawLayout& layout) {
    const std::string& type = layout.type;
    const int bits = numberIn<int>(type.substr(type.find_first_of("0123456789"))).value_or(0);
    const bool complex = type.starts_with("complex");
    return {{type.starts_with("uint")  ? SampleType::Kind::Unsigned
             : type.starts_with("int") ? SampleType::Kind::Signed
                                       : SampleType::Kind::Float,
             complex ? bits / 2 : bits},
            complex,
            layout.isBigEndian};
}

std::unique_ptr<FrameSource> openRaw(InputFile input, const SourceOptions& options) {
    const RawLayout layout = options.reading.raw.value_or(RawLayout());
    const Element element = elementOf(layout);
    const std::uint64_t frameBytes = layout.size.area() * element.bytes(),
                        bytes = input.size() - std::min(layout.headerBytes, input.size());
    if (bytes < frameBytes || (bytes % frameBytes != 0 && !options.ignoresRemainder))
        throw Error("the file has {} bytes{}, which is not a whole number of frames of {} bytes ({} x {}, "
                    "{}): {} are left over",
                    bytes, layout.headerBytes > 0 ? " after its header" : "", frameBytes, layout.size.width,
                    layout.size.height, layout.type, bytes % frameBytes);
    const Extent shape{bytes / frameBytes, static_cast<std::uint64_t>(layout.size.height),
                       static_cast<std::uint64_t>(layout.size.width)};
    const auto read = [file = std::make_shared<InputFile>(std::move(input)),
                       layout](std::uint64_t offset, std::span<std::byte> target) {
        file->read(layout.headerBytes + offset, target);
    };
    return openArray({.shape = shape,
                      .element = element,
                      .typeName = layout.type,
                      .axisNames = {timeAxis, "y", "x"},
                      .open = [&] { return boxesOf(shape, element, read); }},
                     options.reading.selection, {.format = rawFormatName});
}

} // namespace

Format rawFormat() {
    return {rawFormatName, {}, {".raw", ".bin", ".dat"}, Format::Contents::Container, openRaw};
}

} // namespace hololoupe
