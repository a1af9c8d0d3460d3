#include "core/formats/arrays/npy_header.h"
#include "core/formats/contiguous_writer.h"
#include "core/formats/embedded_record.h"
#include "core/formats/format.h"

namespace hololoupe {
namespace {

std::unique_ptr<FrameSource> openNpy(InputFile input, const SourceOptions& options) {
    const auto file = std::make_shared<InputFile>(std::move(input));
    const auto read = [file](std::uint64_t offset, std::span<std::byte> bytes) { file->read(offset, bytes); };
    return openArray(npyArrayIn(read, file->size()), options.reading.selection, {.format = "NumPy"});
}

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
            .open = openNpy,
            .readRecord = [](InputFile file) { return recordBeside(file.path()); },
            .exported = {{.extensions = {".npy"},
                          .title = "NumPy: float values",
                          .createValueWriter = createNpyWriter,
                          .holdsComplex = true,
                          .keepsRecordBeside = true}}};
}

} // namespace hololoupe
