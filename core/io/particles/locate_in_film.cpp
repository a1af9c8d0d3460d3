#include "core/analysis/particles/locator.h"
#include "core/io/particles.h"

#include <future>

namespace hololoupe {
namespace {

/// Sets a fixed threshold as every run over these frames does, whichever of them it is to search.
void leadIn(Locator& locator, FilmPass& pass, const Recipe& recipe, std::span<const int> frames,
            const Progress& progress) {
    for (auto frame = frames.begin(); frame != frames.end() && locator.awaitsThreshold(); ++frame)
        if (const std::optional<Recording> recording = pass.load(*frame, progress))
            locator.locate(*recording, recipe, progress);
}

} // namespace

Warnings locateInFilm(Engine& engine, RecordingLoader& loader, const Recipe& recipe,
                      const LocateSettings& settings, FramesToLocate frames,
                      const std::function<void(int frame, std::vector<Detection>)>& found,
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
        found(pendingFrame, std::move(detections));
    };
    for (std::size_t index = 0; index < frames.now.size(); ++index) {
        const int frame = frames.now[index];
        progress.report(index / total);
        const std::optional<Recording> recording = pass.load(frame, progress.silent());
        if (!recording)
            continue;
        Locator::Rest rest =
            locator->begin(*recording, recipe, progress.part(index / total, (index + 1) / total));
        pass.noteDoubts(engine, *recording);
        deliver();
        pending = std::async(std::launch::async, std::move(rest));
        pendingFrame = frame;
        if (!engine.device().info().isGpu || settings.method != LocateMethod::Threshold)
            deliver(); // There is nothing to gain, and a frame takes long enough to be waited for.
    }
    deliver();
    progress.report(1);
    return pass.finish();
}

} // namespace hololoupe
