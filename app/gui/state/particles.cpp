#include "app/gui/state/particles.h"

#include "app/gui/state/qt_text.h"
#include "core/analysis/recognition.h"
#include "core/io/particles.h"

#include <map>
#include <numeric>

namespace hololoupe {

struct Particles::Inbox {
    std::mutex mutex;
    std::map<int, std::vector<Detection>> frames;
};

class Particles::Correction final : public QUndoCommand {
public:
    Correction(Particles& particles, const Detection& detection, bool adds)
        : QUndoCommand(adds ? tr("Add a detection") : tr("Delete a detection")), particles_(particles),
          detection_(detection), adds_(adds), epoch_(particles.epoch_) {}

    void redo() override { apply(adds_); }
    void undo() override { apply(!adds_); }

private:
    void apply(bool isPresent) {
        if (epoch_ == particles_.epoch_)
            particles_.setPresent(detection_, isPresent);
        else
            setObsolete(true);
    }

    Particles& particles_;
    Detection detection_;
    bool adds_;
    int epoch_;
};

Particles::Particles(Document& document, Notices& notices, Tasks& tasks)
    : document_(document), notices_(notices), tasks_(tasks) {
    collect_.setInterval(400);
    relink_.setSingleShot(true);
    connect(&collect_, &QTimer::timeout, this, &Particles::collect);
    connect(&relink_, &QTimer::timeout, this, &Particles::link);
    connect(&document, &Document::opened, this, [this] {
        inbox_.reset();
        replaceAll({});
        setFrameRate(document_.source().frameRate);
    });
    connect(&document, &Document::changed, this, [this] {
        if (detections_.empty() && !isLocating())
            optics_ = document_.recipe().optics;
        notices_.show({"particles-outdated", Notice::Kind::Warning,
                       matchOptics() ? ""
                                     : tr("The particles were found with other optics, so they are not "
                                          "drawn. Locate them again.")});
    });
    connect(&tasks, &Tasks::changed, this, [this] {
        if (collect_.isActive() && !tasks_.isRunning("locate")) {
            collect_.stop();
            collect();
        }
    });
}

LocateSettings Particles::locateSettings() const {
    LocateSettings settings = locateSettings_;
    if (settings.method == LocateMethod::Clean)
        settings.method = suitableLocateMethod(document_.recipe());
    return settings;
}

void Particles::setLocateSettings(const LocateSettings& settings) {
    locateSettings_ = settings;
    emit settingsChanged();
}

void Particles::setLinkSettings(const LinkSettings& settings) {
    linkSettings_ = settings;
    tasks_.cancel("link");
    relink_.start();
    emit settingsChanged();
}

void Particles::setFrameRate(double rate) {
    frameRate_ = rate;
    emit settingsChanged();
    emit changed();
    emit selectionChanged();
}

bool Particles::hasCorrections(int firstFrame, int lastFrame) const {
    const FrameNumbers& numbers = document_.source().numbers;
    return correctedFrames_.lower_bound(numbers.numberOf(firstFrame)) !=
           correctedFrames_.upper_bound(numbers.numberOf(lastFrame));
}

void Particles::locate(int firstFrame, int lastFrame, BadFrames badFrames) {
    collect();
    if (!matchOptics())
        replaceAll({});
    const FrameNumbers& numbers = document_.source().numbers;
    if (std::erase_if(correctedFrames_, [&](int frame) {
            return frame >= numbers.numberOf(firstFrame) && frame <= numbers.numberOf(lastFrame);
        }) > 0)
        ++epoch_;
    inbox_ = std::make_shared<Inbox>();
    std::vector<int> frames(lastFrame - firstFrame + 1);
    std::iota(frames.begin(), frames.end(), firstFrame);
    Snapshot now = document_.snapshot();
    now.recipe.planes = now.recipe.planes.value_or(defaultLocatePlanes);
    const auto work = [this, frames, inbox = inbox_, now, numbers, badFrames, settings = locateSettings()](
                          Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        std::size_t count = 0;
        const auto keep = [&](int frame, std::vector<Detection> found) {
            count += found.size();
            const std::scoped_lock lock(inbox->mutex);
            inbox->frames[numbers.numberOf(frame)] = std::move(found);
        };
        Warnings warnings;
        try {
            warnings = locateInFilm(access.engine(), *now.loader, now.recipe, settings,
                                    {frames, frames, badFrames}, keep, progress);
        } catch (const UnreadableFrames& problem) {
            return [this, frames, cause = explain(problem)] {
                notices_.show({"failure", Notice::Kind::Failure,
                               tr("Could not locate the particles: %1").arg(cause), tr("Skip those frames"),
                               [this, frames] { locate(frames.front(), frames.back(), BadFrames::Skip); }});
            };
        }
        return [this, warnings, count] {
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
    std::erase_if(detections_, [&](const Detection& detection) { return frames.contains(detection.frame); });
    const auto kept = std::ssize(detections_);
    for (const auto& [frame, found] : frames)
        detections_.insert(detections_.end(), found.begin(), found.end());
    std::ranges::inplace_merge(detections_, detections_.begin() + kept, {}, &Detection::frame);
    detectionsChanged();
}

void Particles::replaceAll(std::vector<Detection> detections) {
    detections_ = std::move(detections);
    std::ranges::stable_sort(detections_, {}, &Detection::frame);
    tracks_.clear();
    linked_ = {};
    notices_.showWarnings("link", {});
    correctedFrames_.clear();
    ++epoch_;
    optics_ = document_.recipe().optics;
    notices_.clear("particles-outdated");
    detectionsChanged();
    markExported();
}

std::span<const Detection> Particles::detectionsIn(int frame) const {
    return {std::ranges::lower_bound(detections_, frame, {}, &Detection::frame),
            std::ranges::upper_bound(detections_, frame, {}, &Detection::frame)};
}

const Track* Particles::trackOf(const Detection& detection) const {
    const auto found = std::ranges::lower_bound(tracks_, detection.track.value_or(-1), {}, &Track::number);
    return found != tracks_.end() && found->number == detection.track ? &*found : nullptr;
}

void Particles::add(const Detection& detection) {
    document_.history().push(new Correction(*this, detection, true));
    select(&detection);
}

void Particles::removeSelected() {
    if (const Detection* detection = selected())
        document_.history().push(new Correction(*this, *detection, false));
}

/// By its place, since its index and its track change.
std::vector<Detection>::const_iterator Particles::find(const Detection& detection) const {
    const auto frame = detectionsIn(detection.frame);
    const auto found = std::ranges::find_if(frame, [&](const Detection& other) {
        return other.x == detection.x && other.y == detection.y && other.z == detection.z;
    });
    return found == frame.end() ? detections_.end() : detections_.begin() + (&*found - detections_.data());
}

const Detection* Particles::selected() const {
    const auto found = selected_ ? find(*selected_) : detections_.end();
    return found == detections_.end() ? nullptr : &*found;
}

void Particles::select(const Detection* detection) {
    selected_ = detection ? std::optional(*detection) : std::nullopt;
    emit selectionChanged();
}

void Particles::setPresent(const Detection& detection, bool isPresent) {
    correctedFrames_.insert(detection.frame);
    const auto found = find(detection);
    if (isPresent && found == detections_.end())
        detections_.insert(std::ranges::upper_bound(detections_, detection.frame, {}, &Detection::frame),
                           detection);
    else if (!isPresent && found != detections_.end())
        detections_.erase(found);
    detectionsChanged();
}

void Particles::detectionsChanged() {
    isUnexported_ = true;
    tasks_.cancel("link");
    relink_.start();
    emit changed();
    emit selectionChanged();
}

void Particles::link() {
    if (detections_.empty() && tracks_.empty())
        return;
    tasks_.start({tr("Linking"), tr("Could not link the tracks"), "link"},
                 [this, unlinked = detections_, settings = linkSettings_](const Progress& progress) {
                     auto result =
                         std::make_shared<std::pair<std::vector<Detection>, std::vector<Track>>>(unlinked, 0);
                     const LinkResult linked = linkDetections(result->first, settings, progress);
                     result->second = tracksOf(result->first);
                     return [this, result, linked] {
                         std::tie(detections_, tracks_) = std::move(*result);
                         linked_ = linked;
                         // Nobody expects tracks while only one frame has been searched.
                         const bool spansFrames =
                             !detections_.empty() && detections_.front().frame != detections_.back().frame;
                         notices_.showWarnings("link", spansFrames ? linked.warnings : Warnings());
                         emit settingsChanged();
                         emit changed();
                         emit selectionChanged();
                     };
                 });
}

} // namespace hololoupe
