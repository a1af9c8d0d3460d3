#include "core/formats/arrays/hdf5_arrays.h"

#include "core/formats/arrays/hdf5_metadata.h"
#include "core/recipe/recipe_json.h"

#include <algorithm>

namespace hololoupe::hdf5 {
namespace {

constexpr std::size_t mostObjects = 200'000;
constexpr std::uint64_t mostChunkBytes = 1 << 30, mostCacheBytes = 512 << 20;

std::string memberNameOf(hid_t type, unsigned member) {
    const std::unique_ptr<char, herr_t (*)(void*)> name(H5Tget_member_name(type, member), H5free_memory);
    return name ? name.get() : "";
}

std::optional<SampleType> sampleTypeOf(hid_t type) {
    const H5T_class_t kind = H5Tget_class(type);
    const SampleType sample{kind == H5T_FLOAT                ? SampleType::Kind::Float
                            : H5Tget_sign(type) == H5T_SGN_2 ? SampleType::Kind::Signed
                                                             : SampleType::Kind::Unsigned,
                            static_cast<int>(8 * std::min<std::size_t>(H5Tget_size(type), 32))};
    // The library's conversions trust these, and a damaged file has them wrong.
    const bool fits =
        H5Tget_offset(type) >= 0 && H5Tget_offset(type) + H5Tget_precision(type) <= 8 * H5Tget_size(type);
    return (kind == H5T_FLOAT || kind == H5T_INTEGER) && sample.isSupported() && fits ? std::optional(sample)
                                                                                      : std::nullopt;
}

std::optional<Element> storedElementOf(hid_t type) {
    const bool isComplex = H5Tget_class(type) == H5T_COMPOUND && H5Tget_nmembers(type) == 2 &&
                           lowercase(memberNameOf(type, 0)).starts_with('r') &&
                           lowercase(memberNameOf(type, 1)).starts_with('i');
    const std::optional<SampleType> part =
        isComplex ? sampleTypeOf(Handle(H5Tget_member_type(type, 0))) : sampleTypeOf(type);
    return part ? std::optional(Element{*part, isComplex}) : std::nullopt;
}

/// The library converts to what an Image holds.
Element readElementFor(Element stored) {
    const bool staysWhole =
        !stored.complex && stored.part.kind == SampleType::Kind::Unsigned && stored.part.isNative();
    return {staysWhole ? stored.part : SampleType{SampleType::Kind::Float, 32}, stored.complex};
}

Handle memoryTypeFor(Element element, hid_t stored) {
    if (element.complex)
        return complexType(memberNameOf(stored, 0).c_str(), memberNameOf(stored, 1).c_str());
    return Handle(H5Tcopy(element.part.bits == 8    ? H5T_NATIVE_UINT8
                          : element.part.bits == 16 ? H5T_NATIVE_UINT16
                                                    : H5T_NATIVE_FLOAT));
}

bool liesOutside(hid_t creation) {
    return H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) != 0;
}

/// Any other filter would be loaded as a plug-in, by a name that the file gives.
void requireBuiltInFilters(hid_t creation) {
    for (int index = 0; index < H5Pget_nfilters(creation); ++index) {
        std::array<char, 64> name{};
        const H5Z_filter_t filter =
            H5Pget_filter2(creation, index, nullptr, nullptr, nullptr, name.size() - 1, name.data(), nullptr);
        if (filter < H5Z_FILTER_DEFLATE || filter > H5Z_FILTER_SCALEOFFSET)
            throw Error(
                "the array is compressed with the filter {} ({}), which cannot be read: save it with gzip",
                filter, name.data());
    }
}

/// A chunk may hold parts of several frames. The cache keeps all the chunks of one frame, so that each is
/// unpacked once.
Handle accessFor(hid_t creation, const Extent& shape, Element stored) {
    Handle access(H5Pcreate(H5P_DATASET_ACCESS));
    if (H5Pget_layout(creation) != H5D_CHUNKED)
        return access;
    std::vector<hsize_t> chunk(shape.size());
    check(H5Pget_chunk(creation, static_cast<int>(chunk.size()), chunk.data()));
    const std::uint64_t bytes = byteCountOf({chunk.begin(), chunk.end()}, stored);
    if (bytes > mostChunkBytes)
        throw Error("the array is stored in chunks of {} MB, which is over the limit of {} MB", bytes >> 20,
                    mostChunkBytes >> 20);
    double chunksInFrame = 1;
    for (std::size_t axis = shape.size() > 2 ? 1 : 0; axis < shape.size(); ++axis)
        chunksInFrame *= std::ceil(static_cast<double>(shape[axis]) /
                                   static_cast<double>(std::max<hsize_t>(chunk[axis], 1)));
    constexpr std::size_t primeOfSlots = 100'003;
    const double wanted = std::min<double>(chunksInFrame * static_cast<double>(bytes), mostCacheBytes);
    check(H5Pset_chunk_cache(access, primeOfSlots, std::max(static_cast<std::uint64_t>(wanted), bytes), 1));
    return access;
}

ReadBox boxesOfDataset(const Handle& file, const std::string& path, const Extent& shape, Element stored) {
    const Turn turn;
    // The cache is set as a dataset is opened, and only if it is not open already.
    const Handle access = [&] {
        const Handle dataset(H5Dopen2(file, path.c_str(), H5P_DEFAULT)),
            creation(H5Dget_create_plist(dataset));
        requireBuiltInFilters(creation);
        return accessFor(creation, shape, stored);
    }();
    const Handle dataset(H5Dopen2(file, path.c_str(), access));
    const Handle type = memoryTypeFor(readElementFor(stored), Handle(H5Dget_type(dataset)));
    return [dataset, type, isScalar = shape.empty()](const Extent& start, const Extent& count,
                                                     std::span<std::byte> bytes) {
        const Turn own;
        const std::vector<hsize_t> first(start.begin(), start.end()), lengths(count.begin(), count.end());
        const Handle box(H5Dget_space(dataset)),
            target(H5Screate_simple(static_cast<int>(lengths.size()), lengths.data(), nullptr));
        if (!isScalar)
            check(H5Sselect_hyperslab(box, H5S_SELECT_SET, first.data(), nullptr, lengths.data(), nullptr));
        check(H5Dread(dataset, type, target, box, H5P_DEFAULT, bytes.data()));
    };
}

class LiesOutside : public Error {
    using Error::Error;
};

/// There is nothing for a group, or for a dataset that does not hold numbers.
std::optional<StoredArray> arrayAt(const Handle& file, const std::string& path, StoredArray::Order order) {
    const Handle dataset(H5Oopen(file, path.c_str(), H5P_DEFAULT));
    if (H5Iget_type(dataset) != H5I_DATASET)
        return std::nullopt;
    const std::optional<Element> stored = storedElementOf(Handle(H5Dget_type(dataset)));
    if (!stored || textOf(dataset, "MATLAB_class") == "char")
        return std::nullopt;
    // Even asking for the size of a virtual dataset may open other files.
    if (liesOutside(Handle(H5Dget_create_plist(dataset))))
        throw LiesOutside("the array {} keeps its values in other files, which are never opened", path);
    const Handle space(H5Dget_space(dataset));
    std::vector<hsize_t> lengths(std::max(H5Sget_simple_extent_ndims(space), 0));
    check(H5Sget_simple_extent_dims(space, lengths.data(), nullptr));
    const Extent shape =
        H5Sget_simple_extent_type(space) == H5S_NULL ? Extent{0} : Extent(lengths.begin(), lengths.end());
    return StoredArray{.name = path,
                       .shape = shape,
                       .element = readElementFor(*stored),
                       .typeName = stored->name(),
                       .order = order,
                       .open = [=] { return boxesOfDataset(file, path, shape, *stored); }};
}

/// MATLAB keeps the contents of cells there, and HyperSpy whatever the camera's file held beside its image.
bool isBookkeeping(const std::string& path) {
    return path.starts_with('#') || path.find("/original_metadata/") != std::string::npos;
}

} // namespace

std::vector<std::string> pathsIn(const Handle& file) {
    std::vector<std::string> paths;
    const auto keep = [](hid_t, const char* path, const H5L_info_t* link, void* target) -> herr_t {
        auto& all = *static_cast<std::vector<std::string>*>(target);
        if (link->type == H5L_TYPE_HARD)
            all.emplace_back(path);
        return all.size() > mostObjects;
    };
    check(H5Lvisit(file, H5_INDEX_NAME, H5_ITER_INC, keep, &paths));
    if (paths.size() > mostObjects)
        throw Error("the file holds more than the limit of {} objects", mostObjects);
    return paths;
}

std::string matlabTextAt(const Handle& file, const char* name) {
    if (!holds(file, name))
        return {};
    const Handle dataset(H5Dopen2(file, name, H5P_DEFAULT)), creation(H5Dget_create_plist(dataset));
    if (H5Pget_layout(creation) != H5D_CONTIGUOUS || liesOutside(creation))
        return {};
    std::string text(std::clamp<hssize_t>(H5Sget_simple_extent_npoints(Handle(H5Dget_space(dataset))), 0,
                                          maxRecipeBytes + 1),
                     '\0');
    if (text.size() > maxRecipeBytes)
        return {};
    check(H5Dread(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, text.data()));
    return text;
}

std::unique_ptr<FrameSource> openContainer(const std::filesystem::path& path, const Reading& reading,
                                           StoredArray::Order order) {
    const Turn turn;
    const Handle file = openFile(path);
    std::vector<StoredArray> arrays;
    for (const std::string& inside : pathsIn(file)) {
        try {
            if (std::optional<StoredArray> array =
                    isBookkeeping(inside) ? std::nullopt : arrayAt(file, inside, order))
                arrays.push_back(std::move(*array));
        } catch (const LiesOutside&) {
            // It may be the very image that is meant, so no other is taken in its place.
            if (reading.dataset.empty() || ('/' + inside).ends_with(reading.dataset))
                throw;
        }
    }
    SourceInfo info{.format = order == StoredArray::Order::Matlab ? "MATLAB 7.3" : "HDF5"};
    StoredArray chosen = chooseArray(arrays, reading.dataset, info.parts);
    takeMetadata(file, arrays, chosen, info);
    return openArray(chosen, reading.selection, info);
}

} // namespace hololoupe::hdf5
