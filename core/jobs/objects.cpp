#include "core/jobs/objects.h"

#include "core/analysis/focus/focus.h"
#include "core/analysis/objects/measure_object.h"
#include "core/document/results_json.h"
#include "core/jobs/journal.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

#include <iterator>

namespace hololoupe {
namespace {

/// Clear objects are outlined in one plane, which all frames share: the focus of the first, where it has a
/// clear one.
void settlePlaneOfObjects(Engine& engine, const Recording& recording, Recipe& recipe,
                          const Progress& progress) {
    const Size size = recording.frame->size();
    const DepthRange range = depthRangeOf(recipe, size);
    recipe.z = std::clamp(recipe.z, range.from, range.to);
    if (recipe.kind().isInline)
        return;
    if (const Focus focus =
            findFocus(engine, recording, recipe, regionOf(recipe, size), FocusMetric::Auto, progress);
        focus.warnings.empty())
        recipe.z = focus.z;
}

std::vector<MeasuredObject> measureAll(const std::vector<OutlinedObject>& objects, const Recipe& recipe,
                                       const ObjectsRequest& request, Size size, int frame) {
    const Region crop = regionOf(recipe, size);
    std::vector<MeasuredObject> measured;
    for (const OutlinedObject& object : objects) {
        const Point centre = centreOf(object.outline);
        if (crop.contains(static_cast<int>(std::lround(centre.x)), static_cast<int>(std::lround(centre.y))))
            measured.emplace_back(measureObject(object, recipe, size)).frame = frame;
    }
    if (!request.ofLayers)
        std::ranges::sort(measured, {},
                          [](const MeasuredObject& object) { return std::pair(object.y, object.x); });
    for (int number = 0; MeasuredObject & object : measured) {
        object.number = ++number;
        if (!request.keepsThumbnails)
            object.thumbnail = {};
    }
    return measured;
}

Warnings doubtsAboutSearch(const FoundObjects& found) {
    Warnings warnings;
    if (found.leavesMuch)
        warnings.push_back(
            {"objects-unexplained",
             "Part of the hologram is not explained by separate objects, so the table may miss "
             "some or hold pieces of one. Look at the outlines."});
    if (found.isCutShort)
        warnings.push_back(
            {"too-many-objects",
             "A frame holds more objects than one search takes, so the faintest are missing."});
    return warnings;
}

std::shared_ptr<const FoundObjects> searchFrame(Engine& engine, const Recording& recording,
                                                const Recipe& recipe, const ObjectsRequest& request,
                                                const Progress& progress) {
    if (request.ofLayers)
        return std::make_shared<FoundObjects>(
            FoundObjects{engine.layersIn(recording, recipe, progress), true});
    return engine.objectsIn(recording, recipe, request.plane ? Searched::PlaneAlone : Searched::AllDepths,
                            progress);
}

} // namespace

nlohmann::json optionsOf(const ObjectsRequest& request) {
    return {{"plane", request.plane ? nlohmann::json(*request.plane) : nlohmann::json()},
            {"of_cleans", request.ofLayers}};
}

Objects findObjects(Engine& engine, Subject subject, const ObjectsRequest& request,
                    const Progress& progress) {
    requireTrueOptics(subject.recipe);
    Recipe& recipe = subject.recipe;
    recipe.leftOpen = {};
    showEverything(recipe);
    recipe.z = request.plane.value_or(recipe.z);

    const SourceInfo source = subject.loader.info();
    const std::span<const int> own = request.part.of(subject.frames);
    Journal journal(
        request.file,
        digestOfJob(recipe,
                    fmt::format("objects {} {} {} {}", engine.device().info().backend,
                                request.plane.has_value(), request.ofLayers, request.keepsThumbnails),
                    {subject.frames, own}),
        own);
    std::map<int, std::vector<MeasuredObject>> finished;
    for (const auto& [frame, found] : journal.takeResumed())
        found.get_to(finished[frame]);

    Objects result;
    result.warnings = journal.warnings();
    FilmPass pass(subject.loader, recipe, subject.frames, subject.badFrames);
    // The first frame that can be read settles the plane, also in a run that goes on after it.
    auto first = subject.frames.begin();
    while (!pass.load(*first, progress.silent()))
        ++first;
    if (!request.ofLayers && !request.plane)
        settlePlaneOfObjects(engine, *pass.load(*first, progress.silent()), recipe, progress.silent());
    std::vector<int> frames = {*first};
    std::ranges::copy_if(journal.framesToDo(), std::back_inserter(frames),
                         [&](int frame) { return frame != *first; });

    bool lieInOnePlane = false;
    const auto search = [&](std::size_t place, Engine& ownEngine, const Recording& recording,
                            const Progress& ofFrame) -> Conveyor::Finish {
        const int frame = frames[place], number = source.numbers.numberOf(frame);
        const auto found = searchFrame(ownEngine, recording, recipe, request, ofFrame);
        return [&, place, frame, number, found,
                measured = measureAll(found->objects, recipe, request, source.size, number)] {
            if (place == 0)
                lieInOnePlane = found->lieInOnePlane || request.plane;
            if (place == 0 && std::ranges::count(own, frame) == 0)
                return;
            addWarnings(result.warnings, doubtsAboutSearch(*found));
            if (request.onFrame)
                request.onFrame(number, measured);
            if (journal.isKept() && !finished.contains(frame))
                journal.add(frame, measured);
            finished[frame] = measured;
        };
    };
    Lanes lanes(engine, frames.size(), source.size);
    pass.share(lanes, frames, View::Field, search, progress);
    addWarnings(result.warnings, pass.finish());
    result.findings = pass.findings();

    for (auto& [frame, objects] : finished) {
        result.frames.push_back(source.numbers.numberOf(frame));
        std::ranges::move(objects, std::back_inserter(result.objects));
    }
    result.table = tableOf(result.objects, recipe);
    const PlaneScale scale(recipe, source.size, recipe.z);
    result.area =
        static_cast<double>(regionOf(recipe, source.size).size().area()) * scale.pitch() * scale.pitchY();
    result.volume = lieInOnePlane ? 0 : volumeOf(recipe, source.size, depthRangeOf(recipe, source.size));
    if (!request.file.empty())
        exportTable(
            request.file, result.table,
            originOf({subject.loader, recipe, {own.begin(), own.end()}}, "objects", optionsOf(request)));
    journal.discard();
    return result;
}

std::string concentrationText(double perFrame, double volume, double area) {
    // Three digits, and no exponent for any count that people meet.
    const auto rounded = [](double value) {
        const double near = numberIn(fmt::format("{:.3g}", value)).value_or(value);
        return near < 1e6 ? fmt::format("{:g}", near) : fmt::format("{:g} million", near / 1e6);
    };
    return volume > 0 ? fmt::format("in {} µL, which is {} per mL", rounded(volume * 1e9),
                                    rounded(perFrame / (volume * 1e6)))
                      : fmt::format("in {} mm², which is {} per mm²", rounded(area * 1e6),
                                    rounded(perFrame / (area * 1e6)));
}

} // namespace hololoupe
