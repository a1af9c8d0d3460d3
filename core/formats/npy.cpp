#include "core/base/error.h"
#include "core/formats/samples.h"

#include "core/formats/contiguous_writer.h"
#include "core/formats/format.h"
#include <algorithm>
#include <limits>

namespace hololoupe {
namespace {

struct NpyElement {
    SampleType part; ///< Of a complex number, its real or imaginary part.
    bool complex = false;
    bool bigEndian = false;
    std::string name;

    std::size_t bytes() const { return part.bits / 8 * (complex ? 2 : 1); }
};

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

NpyElement parseNpyElement(std::string_view header) {
    const std::string_view entry = npyEntry(header, "descr");
    if (entry.starts_with('['))
        throw Error("the array holds records, not plain numbers");
    const std::string_view description = entry.substr(1, entry.find_first_of("'\"", 1) - 1);
    if (description.ends_with('O'))
        throw Error("the array holds pickled Python objects, which are never loaded");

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
        throw Error("the array's type \"{}\" is not a kind of number that can be read",
                    description.substr(0, 40));
    return {.part = part,
            .complex = complex,
            .bigEndian = description.starts_with('>'),
            .name = complex       ? fmt::format("complex{}", bits)
                    : code == 'b' ? "bool"
                                  : part.name()};
}

bool isInFortranOrder(std::string_view header) {
    const std::string_view entry = npyEntry(header, "fortran_order");
    if (!entry.starts_with("True") && !entry.starts_with("False"))
        refuseNpyEntry("fortran_order");
    return entry.starts_with("True");
}

/// Frames, rows and columns.
std::vector<std::int64_t> parseNpyShape(std::string_view header) {
    const std::string_view entry = npyEntry(header, "shape");
    if (!entry.starts_with('(') || entry.find(')') == std::string_view::npos)
        refuseNpyEntry("shape");
    std::vector<std::string_view> lengths = split(entry.substr(1, entry.find(')') - 1), ',');
    if (trimmed(lengths.back()).empty())
        lengths.pop_back();
    std::vector<std::int64_t> shape;
    for (const std::string_view length : lengths) {
        // Python 2 wrote an L after a long number.
        const auto number = numberIn<std::int64_t>(trimmed(length.substr(0, length.find('L'))));
        if (!number || *number < 0)
            refuseNpyEntry("shape");
        shape.push_back(*number);
    }
    if (shape.size() != 2 && shape.size() != 3)
        throw Error("the array is {}-D, but an image is 2-D and a film 3-D", shape.size());
    if (shape.size() == 2)
        shape.insert(shape.begin(), 1);
    if (shape[0] < 1 || shape[0] > std::numeric_limits<int>::max())
        throw Error("the array claims {} frames", shape[0]);
    return shape;
}

class NpySource final : public FrameSource {
public:
    explicit NpySource(InputFile file) : file_(std::move(file)) {
        const std::string header = readHeader();
        element_ = parseNpyElement(header);
        fortranOrder_ = isInFortranOrder(header);
        const auto shape = parseNpyShape(header);
        info_ = {.format = "NumPy",
                 .samples = element_.name,
                 .size = checkedSize(shape[2], shape[1]),
                 .frames = static_cast<int>(shape[0]),
                 .complex = element_.complex};
        file_.require(dataOffset_, info_.frames, frameBytes());
    }

    const SourceInfo& info() const override { return info_; }

    Image read(int frame, Channel /*channel*/) override {
        const std::size_t area = info_.size.area();
        Image::Samples samples =
            element_.complex ? Pixels<std::complex<float>>(area) : element_.part.allocate(area);
        if (element_.part.isNative()) {
            readStored(frame, writableBytes(samples));
        } else {
            std::vector<std::byte> stored(frameBytes());
            readStored(frame, stored);
            unpack({stored.data(), element_.part}, samples, 0, area);
        }
        return {info_.size, std::move(samples)};
    }

private:
    std::uint64_t frameBytes() const { return info_.size.area() * element_.bytes(); }

    std::string readHeader() {
        constexpr std::uint64_t lengthOffset = 8;
        constexpr std::uint64_t longestHeader = 1 << 20;
        const std::uint64_t version = littleEndian(file_.read(6, 1));
        if (version < 1 || version > 3)
            throw Error("version {} of NumPy's format is not known", version);
        const std::size_t lengthBytes = version == 1 ? 2 : 4;
        const std::uint64_t length = littleEndian(file_.read(lengthOffset, lengthBytes));
        if (length > longestHeader)
            throw Error("the NumPy header is damaged: it claims {} bytes", length);
        dataOffset_ = lengthOffset + lengthBytes + length;
        return file_.read(dataOffset_ - length, length);
    }

    /// Gives the frame's elements row by row, in the host's byte order.
    void readStored(int frame, std::span<std::byte> bytes) const {
        if (fortranOrder_)
            gatherColumns(frame, bytes);
        else
            file_.read(dataOffset_ + frame * frameBytes(), bytes);
        if (element_.bigEndian)
            swapByteOrder(bytes, element_.part.bits / 8);
    }

    /// Fortran order interleaves the frames element by element, so the whole file passes through a small
    /// block.
    void gatherColumns(int frame, std::span<std::byte> bytes) const {
        constexpr std::size_t blockBytes = 1 << 20;
        const auto [width, height] = info_.size;
        const std::size_t elementBytes = element_.bytes();
        const std::size_t stride = elementBytes * info_.frames;
        const std::size_t perBlock = std::max<std::size_t>(1, blockBytes / stride);
        std::vector<std::byte> block;
        for (std::size_t first = 0; first < info_.size.area(); first += perBlock) {
            const std::size_t count = std::min(perBlock, info_.size.area() - first);
            block.resize((count - 1) * stride + elementBytes);
            file_.read(dataOffset_ + first * stride + frame * elementBytes, block);
            for (std::size_t i = 0; i < count; ++i) {
                const std::size_t x = (first + i) / height;
                const std::size_t y = (first + i) % height;
                std::copy_n(&block[i * stride], elementBytes, &bytes[(y * width + x) * elementBytes]);
            }
        }
    }

    InputFile file_;
    SourceInfo info_;
    NpyElement element_;
    bool fortranOrder_ = false;
    std::uint64_t dataOffset_ = 0;
};

} // namespace

// NumPy refuses a header with any other key, so neither the pitch nor the recipe has a place in it.
std::unique_ptr<ValueWriter> createNpyWriter(const std::filesystem::path& path, const ValueLayout& layout) {
    const std::string signature("\x93NUMPY\1\0", 8);
    constexpr int lengthBytes = 2;
    constexpr std::size_t alignment = 64;

    std::string header = fmt::format(
        "{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}, {}), }}", layout.complex ? "<c8" : "<f4",
        layout.planes > 1 ? fmt::format("{}, ", layout.planes) : "", layout.size.height, layout.size.width);
    header.append(alignment - 1 - (signature.size() + lengthBytes + header.size()) % alignment, ' ');
    header += '\n';
    return createContiguousWriter(
        path, layout, {.head = signature + littleEndianBytes(header.size(), lengthBytes) + header});
}

Format npyFormat() {
    return {.name = "NumPy",
            .signatures = {{"\x93NUMPY"}},
            .extensions = {".npy"},
            .contents = Format::Contents::Stack,
            .open = openAs<NpySource>,
            .readRecord = [](InputFile file) { return recordBeside(file.path()); },
            .exported = {{.extensions = {".npy"},
                          .title = "NumPy: float values",
                          .createValueWriter = createNpyWriter,
                          .holdsComplex = true,
                          .keepsRecordBeside = true}}};
}

} // namespace hololoupe
