#pragma once

#include "app/gui/state/document.h"
#include "app/gui/state/tasks.h"
#include "core/analysis/particles/tracks.h"
#include "core/io/film/film_pass.h"

#include <QTimer>

#include <set>

namespace hololoupe {

/// The objects found in the open film, and their tracks, which follow every change by themselves.
class Particles : public QObject {
    Q_OBJECT

public:
    Particles(Document& document, Notices& notices, Tasks& tasks);

    /// With the threshold method where the clean one does not apply.
    LocateSettings locateSettings() const;
    void setLocateSettings(const LocateSettings& settings);
    const LinkSettings& linkSettings() const { return linkSettings_; }
    void setLinkSettings(const LinkSettings& settings);
    /// What the tracks on show were linked with.
    const LinkResult& linked() const { return linked_; }
    /// Of the recording, which turns frames into seconds; 0 while it is not known.
    double frameRate() const { return frameRate_; }
    void setFrameRate(double rate);

    /// Replaces what was found in these frames, as each is done. A cancel keeps those that are.
    void locate(int firstFrame, int lastFrame, BadFrames badFrames = BadFrames::Fail);
    bool isLocating() const { return tasks_.isRunning("locate"); }
    bool hasCorrections(int firstFrame, int lastFrame) const;
    /// False once the optics have changed, since the positions no longer match the picture.
    bool matchOptics() const { return optics_ == document_.recipe().optics; }
    /// With a table that was read.
    void replaceAll(std::vector<Detection> detections);

    /// In order of frames.
    const std::vector<Detection>& detections() const { return detections_; }
    /// By the number that detections bear.
    std::span<const Detection> detectionsIn(int frame) const;
    const std::vector<Track>& tracks() const { return tracks_; }
    const Track* trackOf(const Detection& detection) const;
    /// True while the tracks lag behind the detections.
    bool isLinking() const { return relink_.isActive() || tasks_.isRunning("link"); }

    /// These two can be undone.
    void add(const Detection& detection);
    void removeSelected();

    /// Null for none. It points into detections().
    const Detection* selected() const;
    void select(const Detection* detection);

    /// True while there is work that only an export would keep.
    bool isUnexported() const { return isUnexported_ && !detections_.empty(); }
    void markExported() { isUnexported_ = false; }

signals:
    void changed();
    void selectionChanged();
    void settingsChanged();

private:
    class Correction;
    struct Inbox;

    std::vector<Detection>::const_iterator find(const Detection& detection) const;
    void setPresent(const Detection& detection, bool isPresent);
    void collect();
    void detectionsChanged();
    void link();

    Document& document_;
    Notices& notices_;
    Tasks& tasks_;
    LocateSettings locateSettings_;
    LinkSettings linkSettings_;
    LinkResult linked_;
    double frameRate_ = 0;
    Optics optics_; ///< Those that the detections were found with.
    std::set<int> correctedFrames_;
    int epoch_ = 0; ///< Corrections of an earlier one no longer apply.
    std::vector<Detection> detections_;
    std::vector<Track> tracks_;
    std::optional<Detection> selected_;
    bool isUnexported_ = false;
    std::shared_ptr<Inbox> inbox_; ///< Of the search under way.
    QTimer collect_, relink_;
};

} // namespace hololoupe
