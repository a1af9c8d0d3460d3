#include "core/formats/imagej_roi.h"

#include "core/base/error.h"

#include <bit>

namespace hololoupe {
namespace {

// The layout is that which ImageJ's RoiDecoder reads. All numbers are big-endian.
constexpr std::size_t roiHeaderBytes = 64;
constexpr int roiVersion = 228, roiHasSubPixels = 128;
enum RoiField {
    RoiVersion = 4,
    RoiType = 6,
    RoiTop = 8,
    RoiLeft = 10,
    RoiBottom = 12,
    RoiRight = 14,
    RoiCorners = 16,
    RoiFloats = 18, ///< The ends of a line, or x, y, width and height of a box.
    RoiCompositeBytes = 36,
    RoiOptions = 50,
    RoiSlice = 56,
    RoiSecondHeader = 60,
    RoiNameOffset = 16, ///< In the second header, like the next.
    RoiNameLength = 20
};

/// By ImageJ's number for each. Those that are missing are points and angles.
constexpr std::array<std::optional<Roi::Shape>, 9> roiShapes = {
    Roi::Shape::Polygon, Roi::Shape::Rectangle, Roi::Shape::Ellipse,
    Roi::Shape::Line,    Roi::Shape::Polyline,  Roi::Shape::Polyline,
    std::nullopt,        Roi::Shape::Freehand,  Roi::Shape::Freehand};
constexpr int roiPolylineType = 5;

/// ImageJ counts an area from the corner of the first pixel, and a line from its centre.
double originOfImageJ(const Roi& region) {
    return region.isLine() ? 0 : 0.5;
}

class RoiWriter {
public:
    void put(std::size_t at, std::uint64_t value, int length) {
        bytes.resize(std::max(bytes.size(), at + length));
        for (int index = 0; index < length; ++index)
            bytes[at + index] = static_cast<char>(value >> (8 * (length - 1 - index)));
    }
    void putFloat(std::size_t at, double value) {
        put(at, std::bit_cast<std::uint32_t>(static_cast<float>(value)), 4);
    }

    std::string bytes = "Iout";
};

class RoiReader {
public:
    explicit RoiReader(std::string_view bytes) : bytes_(bytes) {}

    std::uint64_t count(std::uint64_t at, std::size_t length) const {
        if (at + length > bytes_.size())
            throw Error("the region is cut short");
        return bigEndian(bytes_.substr(at, length));
    }
    /// As in ImageJ, a place far to the left is one beyond 32767.
    double place(std::uint64_t at) const {
        const auto value = static_cast<std::int16_t>(count(at, 2));
        return value < -5000 ? value + 65536 : value;
    }
    double floatAt(std::uint64_t at) const {
        return std::bit_cast<float>(static_cast<std::uint32_t>(count(at, 4)));
    }
    Point floatsAt(std::uint64_t at) const { return {floatAt(at), floatAt(at + 4)}; }

    std::string name() const try {
        const std::uint64_t header = count(RoiSecondHeader, 4);
        std::u16string letters;
        for (std::uint64_t letter = 0; header > 0 && letter < count(header + RoiNameLength, 4); ++letter)
            letters += static_cast<char16_t>(count(count(header + RoiNameOffset, 4) + 2 * letter, 2));
        return std::filesystem::path(letters).string();
    } catch (const std::filesystem::filesystem_error&) {
        throw Error("the region's name is damaged");
    }

private:
    std::string_view bytes_;
};

std::vector<Point> pointsOfRoi(const RoiReader& reader, const Roi& region) {
    const bool hasFloats = (reader.count(RoiOptions, 2) & roiHasSubPixels) != 0;
    const Point corner{reader.place(RoiLeft), reader.place(RoiTop)}, first = reader.floatsAt(RoiFloats),
                                                                     second = reader.floatsAt(RoiFloats + 8);
    if (region.shape == Roi::Shape::Line)
        return {first, second};
    if (region.isBoxed() && hasFloats)
        return {first, {first.x + second.x, first.y + second.y}};
    if (region.isBoxed())
        return {corner, {reader.place(RoiRight), reader.place(RoiBottom)}};
    const std::size_t count = reader.count(RoiCorners, 2);
    std::vector<Point> points(count);
    for (std::size_t index = 0; index < count; ++index)
        points[index] = hasFloats ? Point{reader.floatAt(roiHeaderBytes + 4 * (count + index)),
                                          reader.floatAt(roiHeaderBytes + 4 * (2 * count + index))}
                                  : Point{corner.x + reader.place(roiHeaderBytes + 2 * index),
                                          corner.y + reader.place(roiHeaderBytes + 2 * (count + index))};
    return points;
}

} // namespace

std::string roiBytesOf(const StackRoi& placed) {
    validate(std::vector{placed.region});
    const Roi region = placed.region.movedBy({originOfImageJ(placed.region), originOfImageJ(placed.region)});
    const std::vector<Point>& points = region.points;
    const Region box = boundsOf(points);
    const std::size_t count = region.isBoxed() || region.shape == Roi::Shape::Line ? 0 : points.size();
    RoiWriter writer;
    writer.put(RoiType,
               region.shape == Roi::Shape::Polyline
                   ? roiPolylineType
                   : std::ranges::find(roiShapes, region.shape) - roiShapes.begin(),
               1);
    for (const auto& [field, value] : {std::pair{RoiVersion, roiVersion},
                                       {RoiTop, box.y},
                                       {RoiLeft, box.x},
                                       {RoiBottom, box.y + box.height - 1},
                                       {RoiRight, box.x + box.width - 1},
                                       {RoiCorners, static_cast<int>(count)},
                                       {RoiOptions, roiHasSubPixels}})
        writer.put(field, value, 2);
    const Point one = points.front(), other = points.back();
    const std::array floats = region.isBoxed()
                                  ? std::array{std::min(one.x, other.x), std::min(one.y, other.y),
                                               std::abs(other.x - one.x), std::abs(other.y - one.y)}
                                  : std::array{one.x, one.y, other.x, other.y};
    for (std::size_t index = 0; count == 0 && index < floats.size(); ++index)
        writer.putFloat(RoiFloats + 4 * index, floats[index]);
    writer.put(RoiSlice, placed.slice, 4);
    for (std::size_t index = 0; index < count; ++index) {
        writer.put(roiHeaderBytes + 2 * index, std::lround(points[index].x) - box.x, 2);
        writer.put(roiHeaderBytes + 2 * (count + index), std::lround(points[index].y) - box.y, 2);
        writer.putFloat(roiHeaderBytes + 4 * (count + index), points[index].x);
        writer.putFloat(roiHeaderBytes + 4 * (2 * count + index), points[index].y);
    }

    const std::size_t header = roiHeaderBytes + 12 * count, nameStart = header + roiHeaderBytes;
    const std::u16string name = std::filesystem::path(region.name).u16string();
    writer.put(RoiSecondHeader, header, 4);
    writer.put(header + RoiNameOffset, nameStart, 4);
    writer.put(header + RoiNameLength, name.size(), 4);
    writer.bytes.resize(nameStart);
    for (const char16_t letter : name)
        writer.put(writer.bytes.size(), letter, 2);
    return writer.bytes;
}

Roi roiInBytes(std::string_view bytes) {
    if (!bytes.starts_with("Iout"))
        throw Error("this is not one of ImageJ's regions");
    const RoiReader reader(bytes);
    if (reader.count(RoiCompositeBytes, 4) > 0)
        throw Error("a region of several parts cannot be read: split it in ImageJ's ROI Manager");
    const std::size_t type = reader.count(RoiType, 1);
    const std::optional<Roi::Shape> shape = type < roiShapes.size() ? roiShapes[type] : std::nullopt;
    if (!shape)
        throw Error("points and angles cannot be read, only areas and lines");
    Roi region{reader.name(), *shape};
    region.points = pointsOfRoi(reader, region);
    validate(std::vector{region});
    return region.movedBy({-originOfImageJ(region), -originOfImageJ(region)});
}

} // namespace hololoupe
