// An array of any number of dimensions, as NumPy, MATLAB and HDF5 store it.
#pragma once

#include "core/formats/frame_source.h"
#include "core/formats/samples.h"

#include <functional>

namespace hololoupe {

struct Element {
    SampleType part; ///< Of a complex number, its real or imaginary part.
    bool complex = false;
    bool bigEndian = false;

    std::size_t bytes() const { return part.bits / 8 * (complex ? 2 : 1); }
    std::string name() const { return complex ? fmt::format("complex{}", 2 * part.bits) : part.name(); }
};

/// Lengths or places along each dimension, in the order of storage: the slowest first.
using Extent = std::vector<std::uint64_t>;

/// Fills `bytes` with the elements of a box, in the order of storage.
using ReadBox = std::function<void(const Extent& start, const Extent& count, std::span<std::byte> bytes)>;
using ReadBytes = std::function<void(std::uint64_t offset, std::span<std::byte> bytes)>;

struct StoredArray {
    /// The last two store the dimension fastest that is shown first. MATLAB's frames come last.
    enum class Order { ByRows, ByColumns, Matlab };

    std::string name;
    Extent shape;
    Element element;      ///< As it is read.
    std::string typeName; ///< As it is stored.
    Order order = Order::ByRows;
    std::vector<std::string> axisNames; ///< In the order of storage, where the file gives them.
    /// It is only called for an array that is read, and throws an Error if that cannot be.
    std::function<ReadBox()> open;
};

/// Throws an Error if the product is too large for any file.
std::uint64_t byteCountOf(const Extent& shape, Element element);

/// For an array whose elements follow each other from offset 0. It reads at rising offsets.
ReadBox boxesOf(const Extent& shape, Element element, ReadBytes read);

/// The value of an array that has only one, which is real.
std::optional<double> singleNumberIn(const StoredArray& array);

/// The array that has the name, or else the only image. It lists the images in `parts`, and throws Unsettled
/// for several.
const StoredArray& chooseArray(std::span<const StoredArray> arrays, const std::string& name,
                               FileParts& parts);

/// The frames of an array. `info` brings what the file tells beside it.
std::unique_ptr<FrameSource> openArray(const StoredArray& array, const Selection& selection, SourceInfo info);

} // namespace hololoupe
