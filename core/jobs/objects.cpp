#include "core/jobs/objects.h"

#include "core/analysis/focus/focus.h"
#include "core/analysis/objects/measure_object.h"
#include "core/analysis/objects/measure_sphere.h"
#include "core/base/length.h"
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

/// What one frame's search has found.
struct Haul {
    std::vector<MeasuredObject> objects;
    Warnings warnings;
    bool lieInOnePlane = false;
};

/// Keeps those in the crop, and numbers them.
void putInOrder(std::vector<MeasuredObject>& objects, Region crop, const ObjectsRequest& request, int frame) {
    std::erase_if(objects, [&](const MeasuredObject& object) {
        const Point centre = centreOf(object.outline);
        return !crop.contains(static_cast<int>(std::lround(centre.x)),
                              static_cast<int>(std::lround(centre.y)));
    });
    if (!request.ofLayers)
        std::ranges::sort(objects, {},
                          [](const MeasuredObject& object) { return std::pair(object.y, object.x); });
    for (int number = 0; MeasuredObject & object : objects) {
        object.frame = frame;
        object.number = ++number;
        if (!request.keepsThumbnails)
            object.thumbnail = {};
    }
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

Haul outlineFrame(Engine& engine, const Recording& recording, const Recipe& recipe,
                  const ObjectsRequest& request, const Progress& progress) {
    const std::shared_ptr<const FoundObjects> found =
        request.ofLayers
            ? std::make_shared<FoundObjects>(FoundObjects{engine.layersIn(recording, recipe, progress), true})
            : engine.objectsIn(recording, recipe, request.plane ? Searched::PlaneAlone : Searched::AllDepths,
                               progress);
    Haul haul{{}, doubtsAboutSearch(*found), found->lieInOnePlane || request.plane};
    for (const OutlinedObject& object : found->objects)
        haul.objects.push_back(measureObject(object, recipe, recording.frame->size()));
    return haul;
}

/// An index of 1 is the default, and would give a confident fit that is wrong for beads in water.
void requireMedium(const Recipe& recipe) {
    if (recipe.optics.known() && recipe.optics.index == 1)
        throw Error(
            "a sphere's index and depth follow from the index of the medium, which was left at 1. Give "
            "1.33 for water, or 1.0003 for air");
}

Haul fitFrame(Engine& engine, const Recording& recording, Recipe recipe, const ObjectsRequest& request,
              const Progress& progress) {
    requireMedium(recipe);
    const std::vector<SphereFit> fits = engine.spheresIn(recording, recipe, *request.spheres, progress);
    Raster<float> hologram;
    hologram.region = Region::whole(recording.frame->size());
    recipe.crop.reset();
    if (request.keepsThumbnails)
        hologram.values =
            engine.render(recording, recipe, View::Hologram, progress.silent())->toImage().toFloats();
    Haul haul;
    for (const SphereFit& fit : fits)
        haul.objects.push_back(measureSphere(fit, recipe, hologram));
    if (!std::ranges::all_of(fits, &SphereFit::isSphere))
        haul.warnings.push_back(
            {"poor-fit",
             "Some objects are not explained by a sphere within the bounds. They have is_sphere 0, and no "
             "radius or index. "
             "If they are beads, check the optics, and use a background that was taken without them. "
             "For dyed or magnetic beads, give their absorption."});
    if (std::ranges::any_of(fits, [](const SphereFit& fit) {
            return !fit.isSphere && fit.sphere.index > SphereFit::highestUniqueIndex;
        }))
        haul.warnings.push_back(
            {"dense-sphere",
             fmt::format("Above an index of {}, many spheres have nearly the same fringes. If yours are that "
                         "dense, bound their index to a span of {} at most.",
                         SphereFit::highestUniqueIndex, SphereFit::widestDenseSpan)});
    return haul;
}

} // namespace

nlohmann::json optionsOf(const ObjectsRequest& request) {
    if (request.spheres)
        return {{"bounds", *request.spheres}};
    return {{"plane", request.plane ? nlohmann::json(*request.plane) : nlohmann::json()},
            {"of_cleans", request.ofLayers}};
}

Table tableOf(std::span<const MeasuredObject> objects, const Recipe& recipe, const ObjectsRequest& request) {
    return request.spheres ? tableOfSpheres(objects, recipe.optics) : tableOf(objects, recipe);
}

std::optional<SphereComparison> fitSphereAt(Engine& engine, Subject subject, Point pixel,
                                            const SphereSettings& settings, const Progress& progress) {
    requireMedium(subject.recipe);
    showEverything(subject.recipe);
    return engine.sphereAt(subject.loader.load(subject.recipe, subject.frames.front(), progress),
                           subject.recipe, pixel, settings, progress);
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
    Journal journal(request.file,
                    digestOfJob(recipe,
                                fmt::format("{} {} {} {}", request.jobName(), engine.device().info().backend,
                                            optionsOf(request).dump(), request.keepsThumbnails),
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
    if (!request.ofLayers && !request.plane && !request.spheres)
        settlePlaneOfObjects(engine, *pass.load(*first, progress.silent()), recipe, progress.silent());
    std::vector<int> frames = {*first};
    std::ranges::copy_if(journal.framesToDo(), std::back_inserter(frames),
                         [&](int frame) { return frame != *first; });

    bool lieInOnePlane = false;
    const auto search = [&](std::size_t place, Engine& ownEngine, const Recording& recording,
                            const Progress& ofFrame) -> Conveyor::Finish {
        const int frame = frames[place], number = source.numbers.numberOf(frame);
        Haul haul = request.spheres ? fitFrame(ownEngine, recording, recipe, request, ofFrame)
                                    : outlineFrame(ownEngine, recording, recipe, request, ofFrame);
        putInOrder(haul.objects, regionOf(recipe, source.size), request, number);
        return [&, place, frame, number, haul = std::move(haul)] {
            const std::vector<MeasuredObject>& measured = haul.objects;
            if (place == 0)
                lieInOnePlane = haul.lieInOnePlane;
            if (place == 0 && std::ranges::count(own, frame) == 0)
                return;
            addWarnings(result.warnings, haul.warnings);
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
    if (request.spheres && result.objects.empty())
        result.warnings.push_back(
            {"no-spheres", fmt::format("No rings are those of a sphere within the depths and the bounds. "
                                       "Check those, and that a pixel "
                                       "is {} wide in the sample.",
                                       formatLength(recipe.optics.pitch()))});
    result.table = tableOf(result.objects, recipe, request);
    const PlaneScale scale(recipe, source.size, recipe.z);
    result.area =
        static_cast<double>(regionOf(recipe, source.size).size().area()) * scale.pitch() * scale.pitchY();
    result.volume = lieInOnePlane ? 0 : volumeOf(recipe, source.size, depthRangeOf(recipe, source.size));
    if (!request.file.empty())
        exportTable(request.file, result.table,
                    originOf({subject.loader, recipe, {own.begin(), own.end()}}, request.jobName(),
                             optionsOf(request)));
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
