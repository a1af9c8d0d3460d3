#pragma once

#include "core/analysis/tracks/tracks.h"
#include "core/formats/tables/detection_table.h"
#include "core/recipe/locate_settings.h"
#include "core/recipe/recipe.h"

#include <map>
#include <set>

namespace hololoupe {

/// The objects found in a film with their tracks, and the settings that find and link them.
class ParticleSet {
public:
    LocateSettings locateSettings;
    Recipe madeWith;
    std::set<int> correctedFrames; ///< Those that were corrected before the document was opened.

    /// Its detections are in the order of their frames. Frames are counted here by their number in time.
    const DetectionTable& table() const { return table_; }
    std::span<const Detection> detectionsIn(int frame) const;
    /// The detection in the same place, since its index and its track change. It is null if there is none.
    const Detection* find(const Detection& detection) const;

    /// While the table is not linked, these lag behind the detections.
    const std::vector<Track>& tracks() const { return tracks_; }
    const Linking& linking() const { return linking_; }
    const Track* trackOf(const Detection& detection) const;

    /// A table that is linked keeps its tracks.
    void replaceAll(DetectionTable table, Linking linking = {});
    void replaceFrames(const std::map<int, std::vector<Detection>>& frames);
    void setPresent(const Detection& detection, bool isPresent);
    const LinkSettings& linkSettings() const { return linkSettings_; }
    void setLinkSettings(const LinkSettings& settings);
    /// Takes the same detections back with their tracks.
    void takeLinks(std::vector<Detection> linked, std::vector<Track> tracks, Linking linking);

private:
    DetectionTable table_;
    std::vector<Track> tracks_;
    LinkSettings linkSettings_;
    Linking linking_;
};

} // namespace hololoupe
