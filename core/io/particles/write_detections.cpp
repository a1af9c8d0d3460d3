// Rows are formatted here rather than through a Table, which would take gigabytes for a long film.
#include "core/io/particles.h"
#include "core/io/write/atomic_file.h"

#include <algorithm>
#include <map>

namespace hololoupe {
namespace {

/// The last columns repeat earlier ones under the names that trackpy looks for.
std::string detectionHeader(TableLayout layout, bool hasTracks) {
    if (layout == TableLayout::HoloTracker)
        return fmt::format(
            "HOLOGRAM NUMBER,OBJECT NUMBER,X POSITION (m),Y POSITION (m),Z POSITION (m),NUMBER OF VOXEL{}\n",
            hasTracks ? ",TRACK" : "");
    return fmt::format("frame,x_um,y_um,z_um,radius_um,strength,voxels{},x,y,z{}\n",
                       hasTracks ? ",track" : "", hasTracks ? ",particle" : "");
}

std::string holoLoupeRow(const Detection& found, std::string_view trackCell) {
    const std::string position =
        fmt::format("{:.9g},{:.9g},{:.9g}", found.x * 1e6, found.y * 1e6, found.z * 1e6);
    return fmt::format("{},{},{:.9g},{:.9g},{}{},{}{}\n", found.frame, position, found.radius * 1e6,
                       found.strength, found.voxels, trackCell, position, trackCell);
}

/// HoloTracker counts holograms, and the objects in each, from 1. It writes eight decimals, and the ninth
/// tells our table from one of its own, which must not be replaced.
std::string holoTrackerRow(const Detection& found, int object, std::string_view trackCell) {
    return fmt::format("{},{},{:.9e},{:.9e},{:.9e},{}{}\n", found.frame + 1, object, found.x, found.y,
                       found.z, found.voxels, trackCell);
}

} // namespace

void writeDetections(const std::filesystem::path& file, std::span<const Detection> detections,
                     TableLayout layout) {
    constexpr std::size_t bytesAtOnce = 1 << 20;
    const bool hasTracks =
        std::ranges::any_of(detections, [](const Detection& found) { return found.track.has_value(); });
    AtomicFile output(file);
    std::string text = detectionHeader(layout, hasTracks);
    std::map<int, int> objectsInFrame;
    for (const Detection& found : detections) {
        std::string trackCell = hasTracks ? "," : "";
        if (found.track)
            trackCell += std::to_string(*found.track);
        text += layout == TableLayout::HoloTracker
                    ? holoTrackerRow(found, ++objectsInFrame[found.frame], trackCell)
                    : holoLoupeRow(found, trackCell);
        if (text.size() >= bytesAtOnce) {
            output.write(text);
            text.clear();
        }
    }
    output.write(text);
    output.commit();
}

} // namespace hololoupe
