#include "core/jobs/link.h"
#include <map>

namespace hololoupe {

Linked linkTable(DetectionTable table, const LinkSettings& settings, ShortTracks shortTracks,
                 const Progress& progress) {
    Linked linked{std::move(table)};
    linked.table.isLinked = true;
    std::vector<Detection>& detections = linked.table.detections;
    linked.linking = linkDetections(detections, settings, progress);
    linked.tracks = tracksOf(detections);
    const auto hasNoTrack = [](const Detection& detection) { return !detection.track; };
    linked.tooShort = std::ranges::count_if(detections, hasNoTrack);
    if (shortTracks == ShortTracks::Drop)
        std::erase_if(detections, hasNoTrack);
    return linked;
}

DetectionTable readParts(const std::vector<std::filesystem::path>& files, const Progress& progress) {
    DetectionTable all;
    std::map<int, std::size_t> fileOfFrame;
    for (std::size_t file = 0; file < files.size(); ++file) {
        progress.report(static_cast<double>(file) / static_cast<double>(files.size()));
        const DetectionTable part = readDetections(files[file]);
        for (const Detection& detection : part.detections)
            if (const std::size_t holder = fileOfFrame.try_emplace(detection.frame, file).first->second;
                holder != file)
                throw Error("{} and {} both hold frame {}: several tables must be parts of one film",
                            files[holder].string(), files[file].string(), detection.frame);
        all.append(part);
    }
    return all;
}

} // namespace hololoupe
