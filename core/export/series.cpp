#include "core/export/series.h"

#include "core/recipe/depths.h"

namespace hololoupe {

namespace {

void renderInBatches(Engine& engine, FilmPass& pass, const ExportRequest& request, std::size_t length,
                     ExportSink<Image>& sink, const Progress& progress) {
    std::vector<Recording> batch;
    const auto flush = [&] {
        if (batch.empty())
            return;
        const auto [pictures, findings] = engine.renderBatch(batch, request.recipe, request.view);
        sink.append(pictures->toImage());
        for (const Recording& recording : std::exchange(batch, {}))
            pass.note(findings, recording);
    };
    for (double done = 0; const int frame : request.frames) {
        progress.report(done++ / static_cast<double>(request.frames.size()));
        std::optional<Recording> recording = pass.load(frame, progress.silent());
        if (!batch.empty() &&
            (!recording || batch.size() == length || !fitOneBatch(batch.front(), *recording)))
            flush();
        if (recording)
            batch.push_back(std::move(*recording));
        else
            sink.appendGap();
    }
    flush();
}

} // namespace

std::vector<int> framesOfPictures(const ExportRequest& request, Size size) {
    return request.overDepth ? std::vector(pictureCountOf(request, size), request.frames.front())
                             : request.frames;
}

Recipe recipeOfPicture(const ExportRequest& request, Size size, std::size_t index) {
    Recipe recipe = request.recipe;
    if (request.overDepth)
        recipe.z = evenDepths(recipe, size)[index];
    return recipe;
}

void renderValues(Engine& engine, FilmPass& pass, const ExportRequest& request, Size size,
                  ExportSink<Image>& sink, const Progress& progress) {
    const std::size_t length = batchLengthOf(engine.device().info(), request.recipe, request.view, size);
    if (length > 1 && !request.overDepth && request.frames.size() > 1 && engine.filmDevices().size() <= 1)
        return renderInBatches(engine, pass, request, length, sink, progress);

    const auto render = [&](std::size_t index, Engine& own, const Recording& recording,
                            const Progress& ofPicture) {
        const auto picture =
            own.render(recording, recipeOfPicture(request, size, index), request.view, ofPicture);
        return [&sink, values = picture->toImage()] { sink.append(values); };
    };
    Lanes lanes(engine, request.frames.size(), size);
    pass.share(lanes, framesOfPictures(request, size), request.view, render, progress,
               [&] { sink.appendGap(); });
}

} // namespace hololoupe
