#include "core/formats/arrays/array_export.h"
#include "core/formats/arrays/hdf5_arrays.h"
#include "core/formats/format.h"

namespace hololoupe {
namespace {

std::unique_ptr<FrameSource> openHdf5(const InputFile& file, const SourceOptions& options) {
    return hdf5::openContainer(file.path(), options.reading, StoredArray::Order::ByRows);
}

std::string recordInHdf5(const InputFile& input) {
    const hdf5::Handle file = hdf5::openFile(input.path());
    return hdf5::holds(file, valuesName)
               ? hdf5::textOf(hdf5::Handle(H5Oopen(file, valuesName, H5P_DEFAULT)), recipeName)
               : "";
}

bool isUntouchedHdf5(const InputFile& input) {
    if (recordInHdf5(input).empty())
        return false;
    const hdf5::Handle file = hdf5::openFile(input.path());
    std::vector<std::string> attributes =
        hdf5::attributesOf(hdf5::Handle(H5Oopen(file, valuesName, H5P_DEFAULT)));
    std::erase(attributes, "DIMENSION_LABELS");
    return areAllOfExport(hdf5::pathsIn(file)) && areAllOfExport(attributes) &&
           hdf5::attributesOf(file).empty();
}

} // namespace

Format hdf5Format() {
    constexpr std::string_view mark = "\x89HDF\r\n\x1a\n";
    return {.name = "HDF5",
            .signatures = {{mark}, {mark, 512}, {mark, 1024}},
            .extensions = {".h5", ".hdf5", ".hdf", ".hspy", ".nc", ".nxs"},
            .contents = Format::Contents::Container,
            .open = hdf5::rehearsed<openHdf5, const SourceOptions&>,
            .readRecord = hdf5::rehearsed<recordInHdf5>,
            .exported = {{.extensions = {".h5", ".hdf5"},
                          .title = "HDF5: float values, with their scale",
                          .createValueWriter = createHdf5Writer,
                          .holdsComplex = true,
                          .isUntouched = hdf5::rehearsed<isUntouchedHdf5>}}};
}

} // namespace hololoupe
