#include "core/formats/tables/detection_table.h"
#include <algorithm>
#include <cmath>
#include <map>

namespace hololoupe {
namespace {

using Detections = std::span<const Detection>;

Column countColumn(const char* name, Detections detections, auto count) {
    return columnOf(name, "", detections, count, Column::Notation::Exact);
}

void addTrackColumn(Table& table, const char* name, Detections detections) {
    if (std::ranges::any_of(detections, [](const Detection& found) { return found.track.has_value(); }))
        table.add(countColumn(name, detections,
                              [](const Detection& found) { return found.track ? 1.0 * *found.track : NAN; }));
}

/// The last columns repeat earlier ones under the names that trackpy looks for.
Table holoLoupeTable(Detections detections) {
    Table table;
    const auto addMicrometres = [&](const char* name, const char* unit, double Detection::*length) {
        table.add(
            columnOf(name, unit, detections, [&](const Detection& found) { return found.*length * 1e6; }));
    };
    const auto addPosition = [&](const char* unit) {
        addMicrometres("x", unit, &Detection::x);
        addMicrometres("y", unit, &Detection::y);
        addMicrometres("z", unit, &Detection::z);
    };
    table.add(countColumn("frame", detections, &Detection::frame));
    addPosition("um");
    addMicrometres("radius", "um", &Detection::radius);
    table.add(columnOf("strength", "", detections, &Detection::strength));
    table.add(countColumn("voxels", detections, &Detection::voxels));
    addTrackColumn(table, "track", detections);
    addPosition("");
    addTrackColumn(table, "particle", detections);
    return table;
}

/// HoloTracker counts holograms, and the objects in each, from 1. It writes eight decimals, and the ninth
/// tells our table from one of its own, which must not be replaced.
Table holoTrackerTable(Detections detections) {
    std::map<int, int> objectsInFrame;
    Table table;
    table.add(
        countColumn("HOLOGRAM NUMBER", detections, [](const Detection& found) { return found.frame + 1; }));
    table.add(countColumn("OBJECT NUMBER", detections,
                          [&](const Detection& found) { return ++objectsInFrame[found.frame]; }));
    table.add(columnOf("X POSITION (m)", "", detections, &Detection::x, Column::Notation::Scientific));
    table.add(columnOf("Y POSITION (m)", "", detections, &Detection::y, Column::Notation::Scientific));
    table.add(columnOf("Z POSITION (m)", "", detections, &Detection::z, Column::Notation::Scientific));
    table.add(countColumn("NUMBER OF VOXEL", detections, &Detection::voxels));
    addTrackColumn(table, "TRACK", detections);
    return table;
}

} // namespace

void DetectionTable::append(const DetectionTable& other) {
    for (Detection detection : other.detections) {
        if (detection.extraRow >= 0)
            detection.extraRow += static_cast<int>(extras.rowCount());
        detections.push_back(detection);
    }
    extras.append(other.extras);
}

Table DetectionTable::toTable(TableLayout layout) const {
    Table table =
        layout == TableLayout::HoloTracker ? holoTrackerTable(detections) : holoLoupeTable(detections);
    std::vector<int> rows(detections.size());
    std::ranges::transform(detections, rows.begin(), &Detection::extraRow);
    const Table further = extras.rowsAt(rows);
    for (const Column& column : further.columns())
        table.add(column);
    return table;
}

} // namespace hololoupe
