#include "core/analysis/particles/locator.h"

#include "core/document/results_json.h"
#include "core/jobs/journal.h"
#include "core/jobs/locate.h"
#include <future>
#include <iterator>

namespace hololoupe {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detection, frame, x, y, z, radius, strength, voxels)

namespace {

/// Sets a fixed threshold as every run over these frames does, whichever of them it is to search.
void leadIn(Locator& locator, FilmPass& pass, const Recipe& recipe, std::span<const int> frames,
            const Progress& progress) {
    for (auto frame = frames.begin(); frame != frames.end() && locator.awaitsThreshold(); ++frame)
        if (const std::optional<Recording> recording = pass.load(*frame, progress))
            locator.locate(*recording, recipe, progress);
}

/// Hands each frame's detections to `found` with the frame's index. They bear its number in time.
Outcome locateInFilm(Engine& engine, RecordingLoader& loader, const Recipe& recipe,
                     const LocateSettings& settings, FramesToLocate frames,
                     const std::function<void(int frame, const std::vector<Detection>&)>& found,
                     const Progress& progress) {
    const std::unique_ptr<Locator> locator = createLocator(engine, settings);
    const FrameNumbers numbers = loader.info().numbers;
    FilmPass pass(loader, recipe, frames.all, frames.badFrames);
    leadIn(*locator, pass, recipe, frames.all, progress.silent());
    const auto total = static_cast<double>(frames.now.size());
    // The host labels one frame while the device sweeps the next.
    std::future<std::vector<Detection>> pending;
    int pendingFrame = 0;
    const auto deliver = [&] {
        if (!pending.valid())
            return;
        std::vector<Detection> detections = pending.get();
        for (Detection& detection : detections)
            detection.frame = numbers.numberOf(pendingFrame);
        found(pendingFrame, detections);
    };
    for (std::size_t index = 0; index < frames.now.size(); ++index) {
        const int frame = frames.now[index];
        progress.report(index / total);
        const std::optional<Recording> recording = pass.load(frame, progress.silent());
        if (!recording)
            continue;
        Locator::Rest rest =
            locator->begin(*recording, recipe, progress.part(index / total, (index + 1) / total));
        pass.noteFindings(engine, *recording, View::Field);
        deliver();
        pending = std::async(std::launch::async, std::move(rest));
        pendingFrame = frame;
        if (!engine.device().info().isGpu || settings.method != LocateMethod::Threshold)
            deliver(); // There is nothing to gain, and a frame takes long enough to be waited for.
    }
    deliver();
    progress.report(1);
    return {pass.finish(), pass.findings()};
}

} // namespace

Located locateParticles(Engine& engine, Subject subject, const LocateRequest& request,
                        const Progress& progress) {
    Recipe& recipe = subject.recipe;
    requireTrueOptics(recipe);
    showEverything(recipe);
    recipe.planes = recipe.planes.value_or(defaultLocatePlanes);
    const std::span<const int> own = request.part.of(subject.frames);
    FramesToLocate frames{subject.frames, own, subject.badFrames};
    Journal journal(request.file,
                    engine.device().info().backend +
                        digestOfJob(recipe, nlohmann::json(request.settings).dump(), frames),
                    frames.now);
    std::map<int, std::vector<Detection>> finished;
    for (const auto& [frame, found] : journal.takeResumed())
        found.get_to(finished[frame]);
    frames.now = journal.framesToDo();

    const FrameNumbers numbers = subject.loader.info().numbers;
    const auto keep = [&](int frame, const std::vector<Detection>& detections) {
        if (finished.try_emplace(frame, detections).second && journal.isKept())
            journal.add(frame, detections);
        if (request.onFrame)
            request.onFrame(numbers.numberOf(frame), detections);
    };
    Located located{locateInFilm(engine, subject.loader, recipe, request.settings, frames, keep, progress)};
    addWarnings(located.warnings, journal.warnings());
    located.frames = finished.size();
    located.planes = *recipe.planes;
    for (const auto& [frame, found] : finished)
        std::ranges::copy(found, std::back_inserter(located.table.detections));
    if (!request.file.empty())
        exportTable(request.file, located.table.toTable(request.layout, request.settings.firstPlane),
                    originOf({subject.loader, recipe, {own.begin(), own.end()}}, "locate", request.settings));
    journal.discard();
    return located;
}

} // namespace hololoupe
