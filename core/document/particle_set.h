#pragma once

#include "core/analysis/tracks/tracks.h"
#include "core/formats/tables/detection_table.h"
#include "core/recipe/locate_settings.h"
#include "core/recipe/optics.h"
#include <map>

namespace hololoupe {

/// The objects found in a film with their tracks, and the settings that find and link them.
class ParticleSet {
public:
    LocateSettings locateSettings;
    LinkSettings linkSettings;
    double frameRate = 0; ///< Of the recording, which turns frames into seconds. It is 0 while not known.
    Optics optics;        ///< Those that the detections were found with.
    bool isUnexported = false; ///< The detections hold work that only an export would keep.

    /// Its detections are in the order of their frames. Frames are counted here by their number in time.
    const DetectionTable& table() const { return table_; }
    std::span<const Detection> detectionsIn(int frame) const;
    /// The detection in the same place, since its index and its track change. It is null if there is none.
    const Detection* find(const Detection& detection) const;

    /// These lag behind the detections until takeLinks() is called.
    const std::vector<Track>& tracks() const { return tracks_; }
    const Linking& linking() const { return linking_; }
    const Track* trackOf(const Detection& detection) const;

    void replaceAll(DetectionTable table);
    void replaceFrames(const std::map<int, std::vector<Detection>>& frames);
    void setPresent(const Detection& detection, bool isPresent);
    /// Takes the same detections back with their tracks.
    void takeLinks(std::vector<Detection> linked, std::vector<Track> tracks, Linking linking);

private:
    DetectionTable table_;
    std::vector<Track> tracks_;
    Linking linking_;
};

} // namespace hololoupe
