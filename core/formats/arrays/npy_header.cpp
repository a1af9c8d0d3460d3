#include "core/formats/arrays/npy_header.h"

#include "core/platform/input_file.h"

#include <algorithm>

namespace hololoupe {
namespace {

[[noreturn]] void refuseNpyEntry(std::string_view key) {
    throw Error("the NumPy header is damaged: it has no valid \"{}\"", key);
}

/// The header is a Python dictionary, which is searched and never evaluated. This returns the header from the
/// start of a key's value on.
std::string_view npyEntry(std::string_view header, std::string_view key) {
    const std::size_t name =
        std::min(header.find(fmt::format("'{}'", key)), header.find(fmt::format("\"{}\"", key)));
    const std::string_view rest =
        name == std::string_view::npos ? "" : trimmed(header.substr(name + key.size() + 2));
    if (!rest.starts_with(':') || rest.size() < 2)
        refuseNpyEntry(key);
    return trimmed(rest.substr(1));
}

Element parseNpyElement(std::string_view header) {
    const std::string_view entry = npyEntry(header, "descr");
    if (entry.starts_with('['))
        throw NotNumbers("the array holds records, not plain numbers");
    const std::string_view description = entry.substr(1, entry.find_first_of("'\"", 1) - 1);
    if (description.ends_with('O'))
        throw NotNumbers("the array holds pickled Python objects, which are never loaded");

    const std::string_view type = description.substr(description.find_first_of("<>|=") == 0 ? 1 : 0);
    const char code = type.find_first_of("buifc") == 0 ? type.front() : '?';
    const unsigned bytes = code == '?' ? 0 : numberIn<unsigned>(type.substr(1)).value_or(0);
    const int bits = std::has_single_bit(bytes) && bytes <= 16 ? static_cast<int>(8 * bytes) : 0;
    const bool complex = code == 'c';
    const SampleType part{.kind = code == 'f' || complex ? SampleType::Kind::Float
                                  : code == 'i'          ? SampleType::Kind::Signed
                                                         : SampleType::Kind::Unsigned,
                          .bits = complex ? bits / 2 : bits};
    if (!part.isSupported())
        throw NotNumbers("the array's type \"{}\" is not a kind of number that can be read",
                         description.substr(0, 40));
    return {part, complex, description.starts_with('>')};
}

bool isInFortranOrder(std::string_view header) {
    const std::string_view entry = npyEntry(header, "fortran_order");
    if (!entry.starts_with("True") && !entry.starts_with("False"))
        refuseNpyEntry("fortran_order");
    return entry.starts_with("True");
}

Extent parseNpyShape(std::string_view header) {
    const std::string_view entry = npyEntry(header, "shape");
    if (!entry.starts_with('(') || entry.find(')') == std::string_view::npos)
        refuseNpyEntry("shape");
    std::vector<std::string_view> lengths = split(entry.substr(1, entry.find(')') - 1), ',');
    if (trimmed(lengths.back()).empty())
        lengths.pop_back();
    Extent shape;
    for (const std::string_view length : lengths) {
        // Python 2 wrote an L after a long number.
        const auto number = numberIn<std::uint64_t>(trimmed(length.substr(0, length.find('L'))));
        if (!number)
            refuseNpyEntry("shape");
        shape.push_back(*number);
    }
    return shape;
}

} // namespace

StoredArray npyArrayIn(const ReadBytes& read, std::uint64_t length) {
    constexpr std::uint64_t lengthOffset = 8, longestHeader = 1 << 20;
    const auto textAt = [&](std::uint64_t offset, std::size_t count) {
        std::string text(count, '\0');
        read(offset, std::as_writable_bytes(std::span(text)));
        return text;
    };
    const std::uint64_t version = littleEndian(textAt(6, 1));
    if (version < 1 || version > 3)
        throw Error("version {} of NumPy's format is not known", version);
    const std::size_t lengthBytes = version == 1 ? 2 : 4;
    const std::uint64_t headerBytes = littleEndian(textAt(lengthOffset, lengthBytes));
    if (headerBytes > longestHeader)
        throw Error("the NumPy header is damaged: it claims {} bytes", headerBytes);
    const std::string header = textAt(lengthOffset + lengthBytes, headerBytes);

    StoredArray array{.element = parseNpyElement(header)};
    array.typeName = npyEntry(header, "descr").substr(1).starts_with("|b1") ? "bool" : array.element.name();
    array.order = isInFortranOrder(header) ? StoredArray::Order::ByColumns : StoredArray::Order::ByRows;
    array.shape = parseNpyShape(header);
    if (array.order == StoredArray::Order::ByColumns)
        std::ranges::reverse(array.shape);
    array.open = [read, length, start = lengthOffset + lengthBytes + headerBytes, element = array.element,
                  shape = array.shape.empty() ? Extent{1} : array.shape] {
        if (byteCountOf(shape, element) > length - start)
            throw Error("the file is cut short: it ends after {} bytes", length);
        return boxesOf(shape, element, [=](std::uint64_t offset, std::span<std::byte> bytes) {
            read(start + offset, bytes);
        });
    };
    return array;
}

} // namespace hololoupe
