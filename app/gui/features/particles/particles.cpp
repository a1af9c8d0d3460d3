#include "app/gui/features/particles/particles.h"

#include "app/gui/state/qt_text.h"
#include "core/analysis/recognition.h"

#include "core/analysis/tracks/track_tables.h"
#include "core/jobs/link.h"
#include "core/jobs/locate.h"
#include <map>
#include <numeric>

namespace hololoupe {

struct Particles::Inbox {
    std::mutex mutex;
    std::map<int, std::vector<Detection>> frames;
    std::optional<Recipe> madeWith; ///< Until the first frames have been collected.
};

Particles::Particles(ObservedDocument& document, Notices& notices, Tasks& tasks)
    : document_(document), notices_(notices), tasks_(tasks) {
    collect_.setInterval(400);
    relink_.setSingleShot(true);
    connect(&collect_, &QTimer::timeout, this, &Particles::collect);
    connect(&relink_, &QTimer::timeout, this, &Particles::link);
    connect(&document, &ObservedDocument::opened, this, [this] {
        inbox_.reset();
        selected_.reset();
        detectionsChanged();
        emit settingsChanged();
    });
    connect(&document, &ObservedDocument::changed, this, &Particles::followRecipe);
    connect(&document, &ObservedDocument::particlesCorrected, this, &Particles::detectionsChanged);
    connect(&tasks, &Tasks::changed, this, [this] {
        if (collect_.isActive() && !tasks_.isRunning("locate")) {
            collect_.stop();
            collect();
        }
    });
}

void Particles::change(const std::function<void(ParticleSet&)>& how) {
    document_.changeResults([&](Results& results) { how(results.particles); });
}

void Particles::followRecipe() {
    standing_ = detections().empty() ? Standing::Current : standingOf(set().madeWith, document_.recipe());
    const QString text =
        standing_ == Standing::Misplaced
            ? tr("The particles were found with other optics, so they are not drawn. Locate them again.")
        : standing_ == Standing::Outdated
            ? tr("The particles were found with other settings. They are kept until you locate them again.")
            : "";
    notices_.show({"particles-outdated", Notice::Kind::Warning, text});
    if (frameRate_ != document_.frameRate()) {
        measureMotility();
        emit selectionChanged();
    }
}

LocateSettings Particles::locateSettings() const {
    LocateSettings settings = set().locateSettings;
    if (settings.method == LocateMethod::Fit)
        settings.method = suitableLocateMethod(document_.recipe());
    return settings;
}

void Particles::setLocateSettings(const LocateSettings& settings) {
    change([&](ParticleSet& particles) { particles.locateSettings = settings; });
    emit settingsChanged();
}

void Particles::setLinkSettings(const LinkSettings& settings) {
    if (settings == linkSettings())
        return;
    change([&](ParticleSet& particles) { particles.setLinkSettings(settings); });
    tasks_.cancel("link");
    relink_.start();
    emit settingsChanged();
}

bool Particles::wouldDropOthers(int firstFrame, int lastFrame) const {
    const FrameNumbers& numbers = document_.source().numbers;
    return standing_ != Standing::Current && (detections().front().frame < numbers.numberOf(firstFrame) ||
                                              detections().back().frame > numbers.numberOf(lastFrame));
}

bool Particles::hasCorrections(int firstFrame, int lastFrame) const {
    const FrameNumbers& numbers = document_.source().numbers;
    return document_.hasCorrections(numbers.numberOf(firstFrame), numbers.numberOf(lastFrame));
}

void Particles::locate(int firstFrame, int lastFrame, BadFrames badFrames) {
    collect();
    inbox_ = std::make_shared<Inbox>();
    inbox_->madeWith = document_.recipe();
    std::vector<int> frames(lastFrame - firstFrame + 1);
    std::iota(frames.begin(), frames.end(), firstFrame);
    const auto keep = [inbox = inbox_](int frame, const std::vector<Detection>& found) {
        const std::scoped_lock lock(inbox->mutex);
        inbox->frames[frame] = found;
    };
    const auto work = [this, frames, badFrames, now = document_.snapshot(),
                       request = LocateRequest{.settings = locateSettings(), .onFrame = keep}](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        Located located;
        try {
            located = locateParticles(access.engine(), {*now.loader, now.recipe, frames, badFrames}, request,
                                      progress);
        } catch (const UnreadableFrames& problem) {
            return [this, frames, cause = explain(problem)] {
                notices_.show({"failure", Notice::Kind::Failure,
                               tr("Could not locate the particles: %1").arg(cause), tr("Skip those frames"),
                               [this, frames] { locate(frames.front(), frames.back(), BadFrames::Skip); }});
            };
        }
        return [this, warnings = located.warnings, count = located.table.detections.size()] {
            notices_.succeed(tr("Objects found: %L1").arg(count));
            notices_.showWarnings("locate", warnings);
        };
    };
    tasks_.startOnEngine({tr("Locating"), tr("Could not locate the particles"), "locate"}, Tasks::Lane::Side,
                         work);
    collect_.start();
}

void Particles::collect() {
    std::map<int, std::vector<Detection>> frames;
    if (inbox_) {
        const std::scoped_lock lock(inbox_->mutex);
        frames.swap(inbox_->frames);
    }
    if (frames.empty())
        return;
    const std::optional<Recipe> madeWith = std::exchange(inbox_->madeWith, std::nullopt);
    // One table never mixes two recipes.
    const bool startsAfresh = madeWith && standingOf(set().madeWith, *madeWith) != Standing::Current;
    document_.forgetCorrections(startsAfresh ? 0 : frames.begin()->first,
                                startsAfresh ? std::numeric_limits<int>::max() : frames.rbegin()->first);
    change([&](ParticleSet& particles) {
        if (startsAfresh)
            particles.replaceAll({});
        if (madeWith)
            particles.madeWith = *madeWith;
        particles.replaceFrames(frames);
    });
    detectionsChanged();
}

void Particles::replaceAll(DetectionTable table) {
    document_.forgetCorrections(0, std::numeric_limits<int>::max());
    change([&](ParticleSet& particles) {
        particles.replaceAll(std::move(table));
        particles.madeWith = document_.recipe();
    });
    notices_.showWarnings("link", {});
    detectionsChanged();
}

void Particles::add(const Detection& detection) {
    if (detections().empty())
        change([&](ParticleSet& particles) { particles.madeWith = document_.recipe(); });
    document_.correct(tr("Add a detection").toStdString(), {detection, true});
    select(&detection);
}

void Particles::removeSelected() {
    if (const Detection* detection = selected())
        document_.correct(tr("Delete a detection").toStdString(), {*detection, false});
}

const Detection* Particles::selected() const {
    return selected_ ? set().find(*selected_) : nullptr;
}

void Particles::select(const Detection* detection) {
    selected_ = detection ? std::optional(*detection) : std::nullopt;
    emit selectionChanged();
}

void Particles::detectionsChanged() {
    tasks_.cancel("link");
    relink_.start();
    measureMotility();
    followRecipe();
    emit changed();
    emit selectionChanged();
}

void Particles::measureMotility() {
    frameRate_ = document_.frameRate();
    motility_ = {};
    emit motilityChanged();
    tasks_.cancel("motility");
    if (tracks().empty() || !table().isLinked)
        return;
    tasks_.start({.failure = tr("Could not measure the tracks"), .group = "motility", .isRoutine = true},
                 [this, results = document_.work().results, rate = frameRate_](const Progress&) {
                     return [this, summary = trackSummaryTable(results->particles.tracks(), rate)] {
                         motility_ = summary;
                         emit motilityChanged();
                     };
                 });
}

void Particles::link() {
    if (table().isLinked || (detections().empty() && tracks().empty()))
        return;
    const auto work = [this, unlinked = detections(), settings = linkSettings()](const Progress& progress) {
        return [this, linked = std::make_shared<Linked>(
                          linkTable({unlinked}, settings, ShortTracks::Keep, progress))] {
            change([&](ParticleSet& particles) {
                particles.takeLinks(std::move(linked->table.detections), std::move(linked->tracks),
                                    linked->linking);
            });
            measureMotility();
            // Nobody expects tracks while only one frame has been searched.
            const bool spansFrames =
                !detections().empty() && detections().front().frame != detections().back().frame;
            notices_.showWarnings("link", spansFrames ? set().linking().warnings : Warnings());
            emit settingsChanged();
            emit changed();
            emit selectionChanged();
        };
    };
    tasks_.start({tr("Linking"), tr("Could not link the tracks"), "link"}, work);
}

} // namespace hololoupe
