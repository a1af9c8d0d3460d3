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

Column trackColumn(const char* name, Detections detections, double none = NAN) {
    return countColumn(name, detections,
                       [=](const Detection& found) { return found.track ? 1.0 * *found.track : none; });
}

/// The last columns repeat earlier ones under the names that trackpy looks for.
Table holoLoupeTable(Detections detections, bool hasTracks) {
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
    if (hasTracks)
        table.add(trackColumn("track", detections));
    addPosition("");
    if (hasTracks)
        table.add(trackColumn("particle", detections));
    return table;
}

/// HoloTracker counts holograms, and the objects in each, from 1. It writes eight decimals, and the ninth
/// tells our table from one of its own, which must not be replaced.
Table holoTrackerTable(Detections detections, bool hasTracks, double firstPlane) {
    std::map<int, int> objectsInFrame;
    Table table;
    table.add(
        countColumn("HOLOGRAM NUMBER", detections, [](const Detection& found) { return found.frame + 1; }));
    if (!hasTracks)
        table.add(countColumn("OBJECT NUMBER", detections,
                              [&](const Detection& found) { return ++objectsInFrame[found.frame]; }));
    table.add(columnOf("X POSITION (m)", "", detections, &Detection::x, Column::Notation::Scientific));
    table.add(columnOf("Y POSITION (m)", "", detections, &Detection::y, Column::Notation::Scientific));
    table.add(columnOf(
        "Z POSITION (m)", "", detections, [=](const Detection& found) { return found.z - firstPlane; },
        Column::Notation::Scientific));
    table.add(countColumn("NUMBER OF VOXEL", detections, &Detection::voxels));
    if (hasTracks)
        table.add(trackColumn("TRAJECTORY NUMBER", detections, -1));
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

Table DetectionTable::toTable(TableLayout layout, double firstPlane) const {
    const bool hasTracks = isLinked || std::ranges::any_of(detections, [](const Detection& found) {
                               return found.track.has_value();
                           });
    Table table = layout == TableLayout::HoloTracker ? holoTrackerTable(detections, hasTracks, firstPlane)
                                                     : holoLoupeTable(detections, hasTracks);
    std::vector<int> rows(detections.size());
    std::ranges::transform(detections, rows.begin(), &Detection::extraRow);
    const Table further = extras.rowsAt(rows);
    for (const Column& column : further.columns())
        table.add(column);
    return table;
}

} // namespace hololoupe
