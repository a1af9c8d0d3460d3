// Decides which dimensions of an array are its rows, columns, colours and frames, and reads its frames.
#include "core/base/text.h"
#include "core/formats/arrays/stored_array.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace hololoupe {
namespace {

/// Each is the number of a dimension in the order of storage.
struct Roles {
    std::size_t rows = 0, columns = 0;
    std::optional<std::size_t> colours;
    std::vector<std::size_t> others; ///< In the order in which they are shown.
};

std::string storedNameOf(const StoredArray& array, std::size_t dimension) {
    return dimension < array.axisNames.size() ? lowercase(array.axisNames[dimension]) : "";
}

Roles rolesOf(const StoredArray& array, bool isAsStored) {
    std::vector<std::size_t> shown(array.shape.size());
    std::iota(shown.begin(), shown.end(), 0);
    if (array.order != StoredArray::Order::ByRows)
        std::ranges::reverse(shown);
    Roles roles;
    const auto take = [&](std::size_t index) {
        const std::size_t dimension = shown[index];
        shown.erase(shown.begin() + static_cast<std::ptrdiff_t>(index));
        return dimension;
    };
    const auto lengthAt = [&](std::size_t index) { return array.shape[shown[index]]; };
    const auto isInPlane = [&](std::size_t dimension) {
        return storedNameOf(array, dimension) == "x" || storedNameOf(array, dimension) == "y";
    };
    std::size_t first = 0;
    if (std::ranges::count_if(shown, isInPlane) == 2) {
        // HoloPy calls its rows x, so the order decides and not the name.
        std::stable_partition(shown.begin(), shown.end(), isInPlane);
    } else if (array.order == StoredArray::Order::Matlab) {
        // imread gives three planes of 8 bits, and a film of those has its frames fourth.
        if (!isAsStored && shown.size() > 2 && lengthAt(2) == 3 &&
            (shown.size() > 3 || array.typeName == "uint8"))
            roles.colours = take(2);
    } else {
        const std::uint64_t last = lengthAt(shown.size() - 1);
        if (!isAsStored && shown.size() > 2 &&
            (last == 1 || ((last == 3 || last == 4) && !array.element.complex)))
            roles.colours = take(shown.size() - 1);
        // No camera has a few columns of many rows, so those are the frames, as in a film from MATLAB.
        constexpr std::uint64_t mostFramesLast = 16, leastSide = 64;
        const bool hasFramesLast = !isAsStored && !roles.colours && shown.size() == 3 &&
                                   last <= mostFramesLast && std::min(lengthAt(0), lengthAt(1)) >= leastSide;
        first = hasFramesLast ? 0 : shown.size() - 2;
    }
    roles.rows = take(first);
    roles.columns = take(first);
    roles.others = shown;
    return roles;
}

std::vector<Axis> axesOf(const StoredArray& array, const Roles& roles) {
    static const std::map<std::string, std::string> usualNames = {
        {"t", timeAxis},    {"frame", timeAxis},       {"frames", timeAxis},
        {"c", channelAxis}, {"channels", channelAxis}, {"depth", depthAxis}};
    std::vector<Axis> axes;
    for (const std::size_t dimension : roles.others) {
        if (array.shape[dimension] < 1 || array.shape[dimension] > std::numeric_limits<int>::max())
            throw Error("the array claims {} frames", array.shape[dimension]);
        std::string name = storedNameOf(array, dimension);
        name = usualNames.contains(name) ? usualNames.at(name) : name;
        if (name.empty() || name.find_first_of("=, ") != std::string::npos ||
            std::ranges::count(axes, name, &Axis::name) > 0)
            name = fmt::format("axis{}", axes.size());
        axes.push_back({name, static_cast<int>(array.shape[dimension])});
    }
    return axes;
}

/// Copies a plane whose rows and columns lie at any strides, which are in elements. It goes tile by tile, so
/// that a transposition stays in the cache.
template <std::size_t elementBytes>
void gatherPlane(const std::byte* source, std::size_t rowStride, std::size_t columnStride, Size size,
                 std::byte* target) {
    constexpr std::size_t tile = 32;
    const std::size_t width = size.width, height = size.height;
    for (std::size_t top = 0; top < height; top += tile)
        for (std::size_t left = 0; left < width; left += tile)
            for (std::size_t y = top; y < std::min(top + tile, height); ++y)
                for (std::size_t x = left; x < std::min(left + tile, width); ++x)
                    std::copy_n(source + (y * rowStride + x * columnStride) * elementBytes, elementBytes,
                                target + (y * width + x) * elementBytes);
}

class ArraySource final : public FrameSource {
public:
    ArraySource(const StoredArray& array, const Selection& selection, SourceInfo info)
        : element_(array.element), roles_(rolesOf(array, selection.isAsStored)), count_(array.shape),
          info_(describe(array, std::move(info))), course_(info_.parts, selection), read_(array.open()) {
        info_.frames = course_.frames();
        for (const std::size_t dimension : roles_.others)
            count_[dimension] = 1;
        const auto times = std::exchange(info_.times, nullptr);
        if (!course_.runsInTime())
            info_.frameRate = 0;
        else if (times)
            info_.takeTimes(*times);
    }

    const SourceInfo& info() const override { return info_; }

    Image read(int frame, Channel channel) override {
        Extent start(count_.size());
        for (std::size_t axis = 0; const int place : course_.placeOf(frame))
            start[roles_.others[axis++]] = place;
        if (element_.part.isNative() && isRowByRow())
            return planeFilledBy([&](std::span<std::byte> bytes) { read_(start, count_, bytes); });
        std::vector<std::byte> box(byteCountOf(count_, element_));
        read_(start, count_, box);
        std::vector<Image> planes;
        for (std::size_t colour = 0; colour < (info_.colour ? 3 : 1); ++colour)
            planes.push_back(planeOf(box, colour));
        return channelOf(std::move(planes), channel);
    }

private:
    SourceInfo describe(const StoredArray& array, SourceInfo info) const {
        const auto side = [&](std::size_t dimension) {
            return static_cast<std::int64_t>(
                std::min<std::uint64_t>(array.shape[dimension], std::numeric_limits<std::int64_t>::max()));
        };
        info.samples = array.typeName;
        info.size = checkedSize(side(roles_.columns), side(roles_.rows));
        info.colour = roles_.colours && side(*roles_.colours) > 1;
        info.complex = element_.complex;
        info.parts.axes = axesOf(array, roles_);
        return info;
    }

    /// In the elements of one frame's box.
    std::size_t strideOf(std::size_t dimension) const {
        return std::accumulate(count_.begin() + static_cast<std::ptrdiff_t>(dimension) + 1, count_.end(),
                               std::size_t{1}, std::multiplies());
    }

    bool isRowByRow() const { return roles_.rows < roles_.columns && !info_.colour; }

    Image::Samples allocate() const {
        const std::size_t area = info_.size.area();
        return element_.complex ? Pixels<std::complex<float>>(area) : element_.part.allocate(area);
    }

    /// For elements that an Image holds as they are.
    Image planeFilledBy(const std::function<void(std::span<std::byte>)>& fill) const {
        Image::Samples samples = allocate();
        fill(writableBytes(samples));
        if (element_.bigEndian)
            swapByteOrder(writableBytes(samples), element_.part.bits / 8);
        return {info_.size, std::move(samples)};
    }

    Image planeOf(std::span<std::byte> box, std::size_t colour) const {
        const auto gather = [&](std::span<std::byte> target) {
            constexpr std::array byWidth = {gatherPlane<1>, gatherPlane<2>, gatherPlane<4>, gatherPlane<8>,
                                            gatherPlane<16>};
            byWidth.at(std::bit_width(element_.bytes()) -
                       1)(&box[roles_.colours ? colour * strideOf(*roles_.colours) * element_.bytes() : 0],
                          strideOf(roles_.rows), strideOf(roles_.columns), info_.size, target.data());
        };
        if (element_.part.isNative())
            return planeFilledBy(gather);
        std::vector<std::byte> gathered(isRowByRow() ? 0 : info_.size.area() * element_.bytes());
        if (!isRowByRow())
            gather(gathered);
        const std::span<std::byte> rows = isRowByRow() ? box : gathered;
        if (element_.bigEndian)
            swapByteOrder(rows, element_.part.bits / 8);
        Image::Samples samples = allocate();
        unpack({rows.data(), element_.part}, samples, 0, info_.size.area());
        return {info_.size, std::move(samples)};
    }

    Element element_;
    Roles roles_;
    Extent count_; ///< Of one frame's box.
    SourceInfo info_;
    Course course_;
    ReadBox read_;
};

} // namespace

std::unique_ptr<FrameSource> openArray(const StoredArray& array, const Selection& selection,
                                       SourceInfo info) {
    if (array.shape.size() < 2)
        throw Error("the array is {}-D, but an image has rows and columns", array.shape.size());
    return std::make_unique<ArraySource>(array, selection, std::move(info));
}

} // namespace hololoupe
