#include "core/analysis/particles/locator.h"

#include "core/document/results_json.h"
#include "core/jobs/journal.h"
#include "core/jobs/locate.h"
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
    const SourceInfo source = loader.info();
    FilmPass pass(loader, recipe, frames.all, frames.badFrames);
    Lanes lanes(engine, frames.now.size(), source.size);
    std::map<const Engine*, std::unique_ptr<Locator>> locators;
    for (std::size_t lane = 0; lane < lanes.count(); ++lane) {
        const auto& locator = locators[&lanes[lane]] = createLocator(lanes[lane], settings);
        leadIn(*locator, pass, recipe, frames.all, progress.silent());
    }
    const auto locate = [&](std::size_t place, Engine& own, const Recording& recording,
                            const Progress& ofFrame) {
        const int frame = frames.now[place];
        std::vector<Detection> detections = locators.at(&own)->locate(recording, recipe, ofFrame);
        for (Detection& detection : detections)
            detection.frame = source.numbers.numberOf(frame);
        return [&found, frame, detections] { found(frame, detections); };
    };
    pass.share(lanes, frames.now, View::Field, locate, progress);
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
