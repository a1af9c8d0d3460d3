// MAT-files of version 5 are laid out here, because matio takes a variable only whole, and a film need not
// fit in memory.
#include "core/formats/arrays/array_export.h"
#include "core/formats/contiguous_writer.h"

#include <bit>

namespace hololoupe {
namespace {

// The numbers are those of MathWorks' "MAT-File Format".
enum MatType {
    MatInt8 = 1,
    MatInt32 = 5,
    MatUInt32 = 6,
    MatSingle = 7,
    MatDouble = 9,
    MatMatrix = 14,
    MatUtf8 = 16
};
enum MatClass { MatCharArray = 4, MatDoubleArray = 6, MatSingleArray = 7 };
constexpr int matComplexFlag = 0x800;

std::uint64_t paddedToEight(std::uint64_t bytes) {
    return (bytes + 7) / 8 * 8;
}

std::string matTag(MatType type, std::uint64_t bytes) {
    return littleEndianBytes(type, 4) + littleEndianBytes(bytes, 4);
}

std::string matElement(MatType type, std::string bytes) {
    const std::string tag = matTag(type, bytes.size());
    bytes.resize(paddedToEight(bytes.size()));
    return tag + bytes;
}

/// All of a variable that comes before the elements of its values, which take `valueBytes`.
std::string matVariableHead(const char* name, int flags, const std::vector<std::size_t>& shape,
                            std::uint64_t valueBytes) {
    std::string lengths;
    for (const std::size_t length : shape)
        lengths += littleEndianBytes(length, 4);
    const std::string head = matElement(MatUInt32, littleEndianBytes(flags, 8)) +
                             matElement(MatInt32, lengths) + matElement(MatInt8, name);
    return matTag(MatMatrix, head.size() + valueBytes) + head;
}

std::string smallVariablesOf(const ValueLayout& layout) {
    std::string bytes;
    const auto add = [&](const char* name, MatClass kind, std::size_t length, const std::string& values) {
        bytes += matVariableHead(name, kind, {1, length}, values.size()) + values;
    };
    for (const auto& [name, text] : {std::pair{recipeName, layout.recipe}, {unitName, layout.asciiUnit()}})
        if (!text.empty())
            add(name, MatCharArray, text.size(), matElement(MatUtf8, text));
    for (const auto& [name, value] : scaleNumbersOf(layout))
        add(name, MatDoubleArray, 1,
            matElement(MatDouble, littleEndianBytes(std::bit_cast<std::uint64_t>(value), 8)));
    return bytes;
}

std::uint64_t bytesOfPart(const ValueLayout& layout) {
    return layout.size.area() * sizeof(float) * layout.planes;
}

/// The real parts of all planes come first, and then the imaginary ones.
class Mat5Writer final : public ValueWriter {
public:
    Mat5Writer(const std::filesystem::path& path, const ValueLayout& layout)
        : file_(path), places_(layout.complex ? 2 : 1) {
        std::vector<std::size_t> shape{static_cast<std::size_t>(layout.size.height),
                                       static_cast<std::size_t>(layout.size.width)};
        if (layout.planes > 1)
            shape.push_back(layout.planes);
        const std::string tag = matTag(MatSingle, bytesOfPart(layout));
        const std::uint64_t part = tag.size() + paddedToEight(bytesOfPart(layout));
        const std::string head =
            matHeader(false) + smallVariablesOf(layout) +
            matVariableHead(valuesName, MatSingleArray | (layout.complex ? matComplexFlag : 0), shape,
                            places_.size() * part);
        file_.write(head);
        for (std::size_t index = 0; index < places_.size(); ++index) {
            const std::uint64_t start = head.size() + index * part;
            file_.writeAt(start + part - sizeof(float),
                          std::array<std::byte, sizeof(float)>()); // The padding, if any.
            file_.writeAt(start, std::as_bytes(std::span(tag)));
            places_[index] = start + tag.size();
        }
    }

    void append(const Image& plane) override {
        const Image columns = byColumns(plane);
        std::vector<float> part(plane.size().area());
        for (std::size_t index = 0; index < places_.size(); ++index) {
            if (columns.isComplex())
                std::ranges::transform(
                    columns.as<std::complex<float>>(), part.begin(),
                    [=](std::complex<float> value) { return index == 0 ? value.real() : value.imag(); });
            const std::span<const std::byte> bytes =
                columns.isComplex() ? std::as_bytes(std::span(part)) : columns.bytes();
            file_.writeAt(places_[index], bytes);
            places_[index] += bytes.size();
        }
    }

    AtomicFile& complete() override {
        file_.close();
        return file_;
    }

private:
    AtomicFile file_;
    std::vector<std::uint64_t> places_; ///< Where the next plane of each part goes.
};

} // namespace

std::unique_ptr<ValueWriter> createMatWriter(const std::filesystem::path& path, const ValueLayout& layout) {
    constexpr std::uint64_t mostBytesOfVersion5 = (std::uint64_t{1} << 31) - 1024;
    if (bytesOfPart(layout) * (layout.complex ? 2 : 1) > mostBytesOfVersion5)
        return createMat73Writer(path, layout);
    return std::make_unique<Mat5Writer>(path, layout);
}

} // namespace hololoupe
