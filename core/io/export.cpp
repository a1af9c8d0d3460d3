#include "core/io/export.h"

#include "core/io/export/series.h"
#include "core/io/export/sink.h"
#include "core/io/fingerprint.h"
#include "core/io/recipe_file.h"
#include "core/io/value_writer.h"
#include "core/io/write/atomic_file.h"
#include "core/model/depths.h"
#include "core/model/scale.h"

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
ExportRequest effectivePartOf(ExportRequest request, ExportFormat format) {
    std::erase_if(request.recipe.cleans, [](const Clean& clean) { return !clean.enabled; });
    request.deepGrey = request.deepGrey && format == ExportFormat::Png;
    if (!showsColours(request)) {
        request.look = {.limits = request.deepGrey ? request.look.limits : std::nullopt};
        request.scaleBar = request.colourBar = false;
    }
    if (format != ExportFormat::Mp4)
        request.frameRate = 0;
    return request;
}

/// All but the look, which takes rendering.
ExportPlan planOf(const ExportRequest& request, ExportFormat format, const SourceInfo& source) {
    const std::optional<int> step = frameStepOf(request.frames);
    const double recordedRate = step ? source.frameRate / *step : 0;
    ExportPlan plan{.request = effectivePartOf(request, format),
                    .size = pictureRegionOf(request.recipe, request.view, source.size).size(),
                    .pitch = pitchOf(request, source.size),
                    .count = pictureCountOf(request, source.size),
                    .depths = evenDepths(request.recipe, source.size),
                    .interval = recordedRate > 0 ? 1 / recordedRate : 0,
                    .files = exportedFilesOf(request, source.size)};
    if (format == ExportFormat::Mp4 && request.frameRate == 0)
        plan.request.frameRate = recordedRate > 0 ? recordedRate : usualFrameRate;
    return plan;
}

std::unique_ptr<ExportSink> createSink(const ExportPlan& plan, ExportFormat format,
                                       const Progress& progress) {
    switch (format) {
    case ExportFormat::Mp4:
        return createMp4Sink(plan, progress.silent());
    case ExportFormat::Png:
        return createPngSink(plan);
    case ExportFormat::Tiff:
    case ExportFormat::Npy:
        break;
    }
    return createValueSink(plan);
}

} // namespace

std::vector<std::string> exportView(Engine& engine, RecordingLoader& loader, const ExportRequest& request,
                                    const Progress& progress) {
    const ExportFormat format = exportFormatFor(request);
    validate(request.recipe);
    ExportPlan plan = planOf(request, format, loader.info());
    const InputGuard inputs(inputsOf(request.recipe));
    for (const std::filesystem::path& file : plan.files) {
        inputs.check(file);
        refuseToOverwriteNewerRecipe(file);
    }
    plan.request.recipe = withMoreFingerprints(plan.request.recipe); // Once, for the records of all pictures.

    std::vector<std::string> warnings;
    if (plan.pitch == 0 && plan.request.scaleBar) {
        warnings.push_back(fmt::format("There is no scale bar, since {}.", reasonForNoPitch(request)));
        plan.request.scaleBar = false;
    }

    PictureSeries series(engine, loader, plan.request);
    const int surveyed = isPainted(format) ? series.surveyCount() : 0;
    const auto stretch = [&, steps = static_cast<double>(surveyed + plan.count)](int from, int to) {
        return progress.part(from / steps, to / steps);
    };
    if (isPainted(format)) {
        const Look look = series.chooseLook(stretch(0, surveyed));
        plan.request.look = {plan.request.deepGrey ? std::nullopt : std::optional(look.map), look.limits};
    }

    const std::unique_ptr<ExportSink> sink = createSink(plan, format, progress);
    for (int index = 0; index < plan.count; ++index) {
        if (const auto picture = series.render(index, stretch(surveyed + index, surveyed + index + 1)))
            sink->append(*picture);
        else
            sink->appendGap();
    }
    progress.report(1); // The last chance to cancel before the old files are replaced.
    sink->finish();
    std::ranges::copy(series.warnings(), std::back_inserter(warnings));
    return warnings;
}

void exportBackground(RecordingLoader& loader, const Recipe& recipe, int frame,
                      const std::filesystem::path& file, const Progress& progress) {
    const bool isTiff = backgroundFormatFor(recipe, file) == ExportFormat::Tiff;
    refuseToOverwrite(file, inputsOf(recipe));
    if (std::error_code absent;
        is_directory(recipe.input, absent) && equivalent(absolute(file).parent_path(), recipe.input, absent))
        throw Error("{}: among the frames, the background would pass for one of them: choose another folder",
                    file.string());
    const std::shared_ptr<const Image> background = loader.load(recipe, frame, progress).background;
    if (!background)
        throw Error("{}: the recipe's background is not in use", file.string());
    const Size size = background->size();
    const auto writer =
        (isTiff ? createTiffWriter : createNpyWriter)(file, {.size = size, .pitch = recipe.optics.pitch()});
    writer->append({size, background->toFloats()});
    progress.report(1);
    writer->finish();
    // An export that this has replaced must not leave its record behind.
    if (std::error_code ignored; !isTiff && recipeInside(file))
        remove(recipeFileBeside(file), ignored);
}

} // namespace hololoupe
