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
    const LinkSettings& linkSettings() const { return set().linkSettings(); }
    void setLinkSettings(const LinkSettings& settings);
    /// What the tracks on show were linked with.
    const Linking& linked() const { return set().linking(); }
    /// Replaces what was found in these frames, as each is done. A cancel keeps those that are.
    void locate(int firstFrame, int lastFrame, BadFrames badFrames = BadFrames::Fail);
    bool isLocating() const { return tasks_.isRunning("locate"); }
    bool hasCorrections(int firstFrame, int lastFrame) const;
    /// True if locating in these frames would drop what was found in others, with other settings.
    bool wouldDropOthers(int firstFrame, int lastFrame) const;
    /// False once the optics have changed, since the positions no longer match the picture.
    bool fitPicture() const { return standing_ != Standing::Misplaced; }
    /// With a table that was read. It keeps the tracks that it has.
    void replaceAll(DetectionTable table);

    /// In order of frames.
    const std::vector<Detection>& detections() const { return set().table().detections; }
    const DetectionTable& table() const { return set().table(); }
    /// By the number that detections bear.
    std::span<const Detection> detectionsIn(int frame) const { return set().detectionsIn(frame); }
    const std::vector<Track>& tracks() const { return set().tracks(); }
    const Track* trackOf(const Detection& detection) const { return set().trackOf(detection); }
    /// True while the tracks lag behind the detections.
    bool isLinking() const { return relink_.isActive() || tasks_.isRunning("link"); }

    /// These two can be undone.
    void add(const Detection& detection);
    void removeSelected();

    /// Null for none. It points into detections().
    const Detection* selected() const;
    void select(const Detection* detection);

    /// A row for each track. It is empty while it is being computed.
    const Table& motility() const { return motility_; }

signals:
    void changed();
    void selectionChanged();
    void settingsChanged();
    void motilityChanged();

private:
    struct Inbox;

    const ParticleSet& set() const { return document_.results().particles; }
    void change(const std::function<void(ParticleSet&)>& how);
    void followRecipe();
    void measureMotility();
    void collect();
    void detectionsChanged();
    void link();

    ObservedDocument& document_;
    Notices& notices_;
    Tasks& tasks_;
    Standing standing_ = Standing::Current;
    Table motility_;
    double frameRate_ = 0; ///< Of the motility.
    std::optional<Detection> selected_;
    std::shared_ptr<Inbox> inbox_; ///< Of the search under way.
    QTimer collect_, relink_;
};

} // namespace hololoupe
