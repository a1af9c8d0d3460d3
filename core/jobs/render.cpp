#include "core/jobs/render.h"

#include "core/document/recipe_file.h"
#include "core/export/series.h"
#include "core/export/sink.h"
#include "core/film/result_doubts.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

namespace hololoupe {
namespace {

constexpr double usualFrameRate = 25;

/// 0 unless all its pictures have one and the same.
double pitchOf(const ExportRequest& request, Size size) {
    return request.overDepth && scaleFollowsDepth(request.recipe)
               ? 0
               : scaleOf(request.recipe, request.view, size).pitch();
}

const char* reasonForNoPitch(const ExportRequest& request) {
    if (request.view == View::Spectrum)
        return "a spectrum has no lengths";
    return request.recipe.optics.pitch() > 0 ? "the scale changes with the depth"
                                             : "the pixel size is not known";
}

/// Without what has no effect on the file, which then tells only what went into it.
ExportRequest effectivePartOf(ExportRequest request, const ExportFormat& format) {
    std::erase_if(request.recipe.cleans, [](const Clean& clean) { return !clean.enabled; });
    request.deepGrey = request.deepGrey && format.deepGreyTitle;
    if (!showsColours(request)) {
        request.look = {.limits = request.deepGrey ? request.look.limits : std::nullopt};
        request.scaleBar = request.colourBar = false;
    }
    if (!format.isFilm)
        request.frameRate = 0;
    return request;
}

/// All but the look, which takes rendering.
ExportPlan planOf(const ExportRequest& request, const ExportFormat& format, const SourceInfo& source) {
    const std::optional<int> step = frameStepOf(request.frames);
    const double recordedRate = step ? source.frameRate / *step : 0;
    ExportPlan plan{.request = effectivePartOf(request, format),
                    .size = pictureRegionOf(request.recipe, request.view, source.size).size(),
                    .pitch = pitchOf(request, source.size),
                    .count = pictureCountOf(request, source.size),
                    .depths = evenDepths(request.recipe, source.size),
                    .interval = recordedRate > 0 ? 1 / recordedRate : 0,
                    .files = exportedFilesOf(request, source.size)};
    if (request.recipe.optics.pixelY > 0 && plan.pitch > 0)
        plan.rowPitch = scaleOf(request.recipe, request.view, source.size).pitchY();
    if (format.isFilm && request.frameRate == 0)
        plan.request.frameRate = isPlayable(recordedRate) ? recordedRate : usualFrameRate;
    return plan;
}

/// Refuses files that must not be replaced, and puts the recipe into the form in which they record it.
void prepareFiles(ExportPlan& plan) {
    ExportRequest& request = plan.request;
    const OutputGuard guard(inputsOf(request.recipe), request.replacing);
    for (const std::filesystem::path& file : plan.files)
        guard.check(file);
    request.recipe = recordedIn(request.file.parent_path(), request.recipe);
}

} // namespace

Rendered renderFrame(Engine& engine, const Subject& subject, View view, const Progress& progress) {
    const Recording recording = subject.loader.load(subject.recipe, subject.frames.front(), progress);
    Rendered rendered{{subject.loader.leftOutOfAverages(subject.recipe)}};
    if (!rendered.warnings.empty() && subject.badFrames == BadFrames::Fail)
        throw UnreadableFrames("{}", rendered.warnings.front().text);
    rendered.picture = engine.render(recording, subject.recipe, view, progress);
    rendered.findings = engine.findingsOf(recording, subject.recipe, view);
    addDoubtsAboutFrame(rendered.warnings, rendered.findings, recording);
    return rendered;
}

Outcome exportView(Engine& engine, RecordingLoader& loader, const ExportRequest& request,
                   const Progress& progress) {
    const ExportFormat& format = exportFormatFor(request);
    validate(request.recipe);
    ExportPlan plan = planOf(request, format, loader.info());
    const ExportRequest rendered = plan.request;
    prepareFiles(plan);

    Warnings warnings;
    if (plan.pitch == 0 && plan.request.scaleBar) {
        warnings.push_back(
            {"no-scale-bar", fmt::format("There is no scale bar, since {}.", reasonForNoPitch(request))});
        plan.request.scaleBar = false;
    }

    FilmPass pass(loader, rendered.recipe, rendered.frames, request.badFrames);
    PictureSeries series(engine, pass, rendered, loader.info().size);
    const int surveyed = format.isPainted() ? series.surveyCount() : 0;
    const auto stretch = [&, steps = static_cast<double>(surveyed + plan.count)](int from, int to) {
        return progress.part(from / steps, to / steps);
    };
    if (format.isPainted()) {
        const Look look = series.chooseLook(stretch(0, surveyed));
        plan.request.look = {plan.request.deepGrey ? std::nullopt : std::optional(look.map), look.limits};
    }

    const std::unique_ptr<ExportSink> sink =
        format.isPainted() ? createPictureSink(plan, progress.silent()) : createValueSink(plan);
    for (int index = 0; index < plan.count; ++index) {
        if (const auto picture = series.render(index, stretch(surveyed + index, surveyed + index + 1)))
            sink->append(*picture);
        else
            sink->appendGap();
    }
    addWarnings(warnings, pass.finish());
    progress.report(1); // The last chance to cancel before the old files are replaced.
    sink->finish();
    return {warnings, pass.findings()};
}

void exportBackground(RecordingLoader& loader, const Recipe& recipe, int frame,
                      const std::filesystem::path& file, Replacing replacing, const Progress& progress) {
    const ExportFormat& format = backgroundFormatFor(recipe, file);
    ExportRequest request{
        .file = file, .recipe = recipe, .view = View::Raw, .frames = {frame}, .replacing = replacing};
    request.recipe.crop.reset();
    ExportPlan plan = planOf(request, format, loader.info());
    prepareFiles(plan);
    const Recording recording = loader.load(recipe, frame, progress);
    const std::shared_ptr<const Image>& background = recording.background;
    plan.notes[averagedNote] = std::to_string(recording.averagedFrames);
    if (!background)
        throw Error("{}: the recipe's background is not in use", file.string());
    writeValues(plan, {background->size(), background->toFloats()}, progress);
}

} // namespace hololoupe
