#include "app/gui/features/particles/particles.h"

#include "app/gui/state/qt_text.h"
#include "core/analysis/recognition.h"

#include "core/jobs/link.h"
#include "core/jobs/locate.h"
#include <map>
#include <numeric>

namespace hololoupe {

struct Particles::Inbox {
    std::mutex mutex;
    std::map<int, std::vector<Detection>> frames;
};

Particles::Particles(ObservedDocument& document, Notices& notices, Tasks& tasks)
    : document_(document), notices_(notices), tasks_(tasks) {
    collect_.setInterval(400);
    relink_.setSingleShot(true);
    connect(&collect_, &QTimer::timeout, this, &Particles::collect);
    connect(&relink_, &QTimer::timeout, this, &Particles::link);
    connect(&document, &ObservedDocument::opened, this, [this] {
        inbox_.reset();
        replaceAll({});
        emit settingsChanged();
    });
    connect(&document, &ObservedDocument::changed, this, [this] {
        if (detections().empty() && !isLocating())
            set_.optics = document_.recipe().optics;
        notices_.show({"particles-outdated", Notice::Kind::Warning,
                       matchOptics() ? ""
                                     : tr("The particles were found with other optics, so they are not "
                                          "drawn. Locate them again.")});
    });
    connect(&document, &ObservedDocument::particlesCorrected, this, &Particles::detectionsChanged);
    connect(&tasks, &Tasks::changed, this, [this] {
        if (collect_.isActive() && !tasks_.isRunning("locate")) {
            collect_.stop();
            collect();
        }
    });
}

LocateSettings Particles::locateSettings() const {
    LocateSettings settings = set_.locateSettings;
    if (settings.method == LocateMethod::Fit)
        settings.method = suitableLocateMethod(document_.recipe());
    return settings;
}

void Particles::setLocateSettings(const LocateSettings& settings) {
    set_.locateSettings = settings;
    emit settingsChanged();
}

void Particles::setLinkSettings(const LinkSettings& settings) {
    set_.linkSettings = settings;
    tasks_.cancel("link");
    relink_.start();
    emit settingsChanged();
}

void Particles::setFrameRate(double rate) {
    set_.frameRate = rate;
    emit settingsChanged();
    emit changed();
    emit selectionChanged();
}

bool Particles::hasCorrections(int firstFrame, int lastFrame) const {
    const FrameNumbers& numbers = document_.source().numbers;
    return document_.hasCorrections(numbers.numberOf(firstFrame), numbers.numberOf(lastFrame));
}

void Particles::locate(int firstFrame, int lastFrame, BadFrames badFrames) {
    collect();
    if (!matchOptics())
        replaceAll({});
    const FrameNumbers& numbers = document_.source().numbers;
    document_.forgetCorrections(numbers.numberOf(firstFrame), numbers.numberOf(lastFrame));
    inbox_ = std::make_shared<Inbox>();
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
    set_.replaceFrames(frames);
    detectionsChanged();
}

void Particles::replaceAll(DetectionTable table) {
    set_.replaceAll(std::move(table));
    set_.optics = document_.recipe().optics;
    document_.forgetCorrections(0, std::numeric_limits<int>::max());
    notices_.showWarnings("link", {});
    notices_.clear("particles-outdated");
    detectionsChanged();
}

void Particles::add(const Detection& detection) {
    document_.correct(tr("Add a detection").toStdString(), {detection, true});
    select(&detection);
}

void Particles::removeSelected() {
    if (const Detection* detection = selected())
        document_.correct(tr("Delete a detection").toStdString(), {*detection, false});
}

const Detection* Particles::selected() const {
    return selected_ ? set_.find(*selected_) : nullptr;
}

void Particles::select(const Detection* detection) {
    selected_ = detection ? std::optional(*detection) : std::nullopt;
    emit selectionChanged();
}

void Particles::detectionsChanged() {
    tasks_.cancel("link");
    relink_.start();
    emit changed();
    emit selectionChanged();
}

void Particles::link() {
    if (detections().empty() && tracks().empty())
        return;
    const auto work = [this, unlinked = detections(),
                       settings = set_.linkSettings](const Progress& progress) {
        return [this, linked = std::make_shared<Linked>(
                          linkTable({unlinked}, settings, ShortTracks::Keep, progress))] {
            set_.takeLinks(std::move(linked->table.detections), std::move(linked->tracks), linked->linking);
            // Nobody expects tracks while only one frame has been searched.
            const bool spansFrames =
                !detections().empty() && detections().front().frame != detections().back().frame;
            notices_.showWarnings("link", spansFrames ? set_.linking().warnings : Warnings());
            emit settingsChanged();
            emit changed();
            emit selectionChanged();
        };
    };
    tasks_.start({tr("Linking"), tr("Could not link the tracks"), "link"}, work);
}

} // namespace hololoupe
