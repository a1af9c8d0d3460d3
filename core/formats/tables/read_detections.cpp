#include "core/base/naming_file.h"
#include "core/formats/tables/csv_reader.h"
#include "core/formats/tables/read_table.h"
#include "core/formats/tables/text_file.h"

#include "core/base/text.h"
#include "core/formats/tables/detection_table.h"
#include <algorithm>
#include <cmath>

namespace hololoupe {
namespace {

constexpr const char* expectedColumns =
    "frame, x_um, y_um and z_um, or HoloTracker's HOLOGRAM NUMBER and X, Y and Z POSITION (m)";

/// Only its letters and digits, in lower case: "X Position (µm)" becomes "xpositionum".
std::string plainHeading(const std::string& heading) {
    std::string plain = lowercase(withPlainMicro(heading));
    std::erase_if(
        plain, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    return plain;
}

bool isDetectionHeader(const CsvReader::Cells& cells) {
    return cells.size() >= 3 && std::ranges::any_of(cells, [](const std::string& cell) {
               const std::string heading = plainHeading(cell);
               return heading == "frame" || heading == "hologramnumber";
           });
}

/// Knows which cell of a row holds what, and in which unit.
class DetectionColumns {
public:
    explicit DetectionColumns(CsvReader::Cells header) : header_(std::move(header)) {
        const std::optional<std::size_t> hologram = find("hologramnumber");
        frame_ = require(find("frame") ? find("frame") : hologram, "frame");
        firstFrame_ = frame_ == hologram ? 1 : 0;
        x_ = require(findLength("x"), "x_um");
        y_ = require(findLength("y"), "y_um");
        z_ = require(findLength("z"), "z_um");
        radius_ = findLength("radius");
        diameter_ = findLength("diameter");
        strength_ = find("strength");
        voxels_ = find("voxels") ? find("voxels") : find("numberofvoxel");
        track_ = find("track")      ? find("track")
                 : find("particle") ? find("particle")
                                    : find("trajectorynumber");
        object_ = hologram ? find("objectnumber") : std::nullopt;
    }

    /// The columns that a Detection has no place for, apart from those that every written table makes anew.
    std::vector<std::size_t> extras() const {
        constexpr std::array remade = {"", "particle", "objectnumber"};
        const std::array<std::optional<std::size_t>, 8> used = {
            frame_,    x_.column, y_.column, z_.column, radius_ ? radius_->column : frame_,
            strength_, voxels_,   track_};
        std::vector<std::size_t> others;
        for (std::size_t column = 0; column < header_.size(); ++column)
            if (std::ranges::count(used, std::optional(column)) == 0 &&
                std::ranges::count(remade, plainHeading(header_[column])) == 0)
                others.push_back(column);
        return others;
    }

    /// Older HoloTrackers write an object 0 at the origin for a hologram in which they found nothing.
    bool isPlaceholder(CsvReader& row) const {
        return object_ && row.cells()[*object_] == "0" && number(row, x_.column) == 0 &&
               number(row, y_.column) == 0;
    }

    Detection read(CsvReader& row) const {
        const auto holds = [&](std::size_t column) { return !row.cells()[column].empty(); };
        const auto metres = [&](Length length) { return number(row, length.column) / length.perMetre; };
        Detection detection;
        detection.frame = count(row, frame_, firstFrame_) - firstFrame_;
        detection.x = metres(x_);
        detection.y = metres(y_);
        detection.z = metres(z_);
        if (radius_ && holds(radius_->column))
            detection.radius = metres(*radius_);
        else if (diameter_ && holds(diameter_->column))
            detection.radius = metres(*diameter_) / 2;
        if (strength_ && holds(*strength_))
            detection.strength = number(row, *strength_);
        if (voxels_ && holds(*voxels_))
            detection.voxels = count(row, *voxels_, 0);
        // HoloTracker and trackpy mark a detection that is in no track with -1.
        if (track_ && holds(*track_) && number(row, *track_) != -1)
            detection.track = count(row, *track_, 0);
        return detection;
    }

private:
    struct Length {
        std::size_t column = 0;
        double perMetre = 1;
    };

    std::optional<std::size_t> find(const std::string& name) const {
        const auto found = std::ranges::find(header_, name, plainHeading);
        if (found == header_.end())
            return std::nullopt;
        if (std::ranges::count(header_, name, plainHeading) > 1)
            throw Error("two columns are called \"{}\"", *found);
        return found - header_.begin();
    }

    /// A bare "x" does not count: in most programs' tables it is in pixels.
    std::optional<Length> findLength(const std::string& name) const {
        for (const auto& [unit, perMetre] : {std::pair{"um", 1e6}, {"m", 1.0}, {"mm", 1e3}, {"nm", 1e9}})
            for (const std::string& stem : {name, name + "position"})
                if (const auto column = find(stem + unit))
                    return Length{*column, perMetre};
        return std::nullopt;
    }

    template <class Column>
    static Column require(const std::optional<Column>& column, const char* name) {
        if (!column)
            throw Error("the column {} is missing: a table needs {}", name, expectedColumns);
        return *column;
    }

    double number(CsvReader& row, std::size_t column) const {
        try {
            return row.number(column);
        } catch (const Error& error) {
            throw Error("{}: {}", header_[column], error.what());
        }
    }

    int count(CsvReader& row, std::size_t column, int least) const {
        const double value = number(row, column);
        if (value != std::round(value) || value < least || value > 2e9)
            throw Error("{}: \"{}\" is not a whole number from {} to two billion", header_[column],
                        row.cells()[column], least);
        return static_cast<int>(value);
    }

    CsvReader::Cells header_;
    std::size_t frame_ = 0;
    int firstFrame_ = 0;
    Length x_, y_, z_;
    std::optional<Length> radius_, diameter_;
    std::optional<std::size_t> strength_, voxels_, track_, object_;
};

/// HoloTracker's scripts save five columns in micrometres with no header; its window saves six in metres.
CsvReader::Cells impliedHeader(const CsvReader::Cells& firstRow) {
    const bool isNumbers = std::ranges::all_of(firstRow, [](const std::string& cell) {
        return !cell.empty() && cell.find_first_not_of("0123456789+-.,eE") == std::string::npos;
    });
    if (isNumbers && firstRow.size() == 5)
        return {"hologram number", "x (um)", "y (um)", "z (um)", "voxels"};
    if (isNumbers && firstRow.size() == 6)
        return {"hologram number", "object number", "x (m)", "y (m)", "z (m)", "voxels"};
    throw Error("there is no header that names the columns {}", expectedColumns);
}

/// With no header the unit is only implied, and a wrong one shows as a field of an absurd size.
void requirePlausibleField(std::span<const Detection> detections) {
    double farthest = 0;
    for (const Detection& detection : detections)
        farthest = std::max({farthest, std::abs(detection.x), std::abs(detection.y)});
    if (farthest < 1e-7 || farthest > 0.5)
        throw Error("it has no header, and its numbers are not in HoloTracker's units: add one that names {}",
                    expectedColumns);
}

/// Every written table repeats its positions as x, y and z. A user's own column of that name, such as the
/// position in pixels, is kept under another.
void addExtra(DetectionTable& table, Column column) {
    for (const auto& [name, length] :
         {std::pair{"x", &Detection::x}, {"y", &Detection::y}, {"z", &Detection::z}}) {
        if (column.name != name)
            continue;
        const auto repeats = [member = length](double cell, const Detection& found) {
            return std::abs(cell - found.*member * 1e6) <= 1e-6 * std::abs(cell);
        };
        if (table.detections.empty() ||
            (column.holdsNumbers() && std::ranges::equal(column.numbers(), table.detections, repeats)))
            return;
        column.name += "_given";
    }
    table.extras.add(std::move(column));
}

DetectionTable detectionsIn(CsvReader& reader) {
    try {
        std::optional<DetectionColumns> columns;
        if (!reader.header().empty())
            columns.emplace(reader.header());
        const std::vector<std::size_t> extras = columns ? columns->extras() : std::vector<std::size_t>();
        std::vector<Column::Texts> extraCells(extras.size());
        DetectionTable table;
        while (reader.next()) {
            if (!columns)
                columns.emplace(impliedHeader(reader.cells()));
            if (columns->isPlaceholder(reader))
                continue;
            Detection& detection = table.detections.emplace_back(columns->read(reader));
            for (std::size_t extra = 0; extra < extras.size(); ++extra) {
                detection.extraRow = static_cast<int>(extraCells[extra].size());
                extraCells[extra].push_back(reader.cells()[extras[extra]]);
            }
        }
        for (std::size_t extra = 0; extra < extras.size(); ++extra)
            addExtra(table, columnOfCells(reader.header()[extras[extra]], std::move(extraCells[extra]),
                                          reader.decimalMark()));
        return table;
    } catch (const Error& error) {
        throw Error("line {}: {}", reader.line(), error.what());
    }
}

} // namespace

DetectionTable readDetections(const std::filesystem::path& file) {
    return namingFile(file, [&] {
        const std::string text = readText(file, maxTableBytes);
        CsvReader reader(text, isDetectionHeader);
        DetectionTable table = detectionsIn(reader);
        if (reader.header().empty()) {
            if (table.detections.empty())
                throw Error("it is empty");
            requirePlausibleField(table.detections);
        }
        table.isLinked = std::ranges::any_of(table.detections,
                                             [](const Detection& each) { return each.track.has_value(); });
        return table;
    });
}

} // namespace hololoupe
