#pragma once

#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"
#include "core/analysis/tracks/tracks.h"
#include "core/film/film_pass.h"

#include <QTimer>

#include <set>

namespace hololoupe {

/// Runs the jobs that fill the document's particles, keeps their tracks up to date, and holds the selection.
class Particles : public QObject {
    Q_OBJECT

public:
    Particles(ObservedDocument& document, Notices& notices, Tasks& tasks);

    /// With the threshold method where the clean one does not apply.
    LocateSettings locateSettings() const;
    void setLocateSettings(const LocateSettings& settings);
    const LinkSettings& linkSettings() const { return set_.linkSettings; }
    void setLinkSettings(const LinkSettings& settings);
    /// What the tracks on show were linked with.
    const Linking& linked() const { return set_.linking(); }
    /// Of the recording, which turns frames into seconds; 0 while it is not known.
    double frameRate() const { return set_.frameRate; }
    void setFrameRate(double rate);

    /// Replaces what was found in these frames, as each is done. A cancel keeps those that are.
    void locate(int firstFrame, int lastFrame, BadFrames badFrames = BadFrames::Fail);
    bool isLocating() const { return tasks_.isRunning("locate"); }
    bool hasCorrections(int firstFrame, int lastFrame) const;
    /// False once the optics have changed, since the positions no longer match the picture.
    bool matchOptics() const { return set_.optics == document_.recipe().optics; }
    /// With a table that was read.
    void replaceAll(DetectionTable table);

    /// In order of frames.
    const std::vector<Detection>& detections() const { return set_.table().detections; }
    const DetectionTable& table() const { return set_.table(); }
    /// By the number that detections bear.
    std::span<const Detection> detectionsIn(int frame) const { return set_.detectionsIn(frame); }
    const std::vector<Track>& tracks() const { return set_.tracks(); }
    const Track* trackOf(const Detection& detection) const { return set_.trackOf(detection); }
    /// True while the tracks lag behind the detections.
    bool isLinking() const { return relink_.isActive() || tasks_.isRunning("link"); }

    /// These two can be undone.
    void add(const Detection& detection);
    void removeSelected();

    /// Null for none. It points into detections().
    const Detection* selected() const;
    void select(const Detection* detection);

    /// True while there is work that only an export would keep.
    bool isUnexported() const { return set_.isUnexported && !detections().empty(); }
    void markExported() { set_.isUnexported = false; }

signals:
    void changed();
    void selectionChanged();
    void settingsChanged();

private:
    struct Inbox;

    void collect();
    void detectionsChanged();
    void link();

    ObservedDocument& document_;
    Notices& notices_;
    Tasks& tasks_;
    ParticleSet& set_ = document_.particles();
    std::optional<Detection> selected_;
    std::shared_ptr<Inbox> inbox_; ///< Of the search under way.
    QTimer collect_, relink_;
};

} // namespace hololoupe
