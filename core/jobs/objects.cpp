#include "core/jobs/objects.h"

#include "core/analysis/focus/focus.h"
#include "core/analysis/objects/measure_object.h"
#include "core/formats/tables/csv_writer.h"
#include "core/jobs/journal.h"
#include "core/recipe/depths.h"
#include "core/recipe/scale.h"

#include <iterator>

// JSON has no NaN, and writes null for it.
template <>
struct nlohmann::adl_serializer<hololoupe::MeasuredObject> {
    using Object = hololoupe::MeasuredObject;
    static constexpr std::array numbers = {&Object::x,
                                           &Object::y,
                                           &Object::z,
                                           &Object::area,
                                           &Object::length,
                                           &Object::width,
                                           &Object::perimeter,
                                           &Object::orientation,
                                           &Object::transmission,
                                           &Object::strength,
                                           &Object::opticalVolume,
                                           &Object::pitch};

    static void to_json(json& stored, const Object& object) { // NOLINT(readability-identifier-naming)
        const hololoupe::Region box = object.thumbnail.region;
        stored = {{"frame", object.frame},
                  {"number", object.number},
                  {"edge", object.touchesEdge},
                  {"step", object.thumbnailStep},
                  {"box", {box.x, box.y, box.width, box.height}},
                  {"greys", object.thumbnail.values}};
        for (const auto member : numbers)
            stored["numbers"].push_back(object.*member);
        for (const hololoupe::Point corner : object.outline)
            stored["outline"].push_back({corner.x, corner.y});
    }

    static void from_json(const json& stored, Object& object) { // NOLINT(readability-identifier-naming)
        object = {.frame = stored.at("frame"),
                  .number = stored.at("number"),
                  .touchesEdge = stored.at("edge"),
                  .thumbnailStep = stored.at("step")};
        const json& box = stored.at("box");
        object.thumbnail.region = {box.at(0), box.at(1), box.at(2), box.at(3)};
        stored.at("greys").get_to(object.thumbnail.values);
        for (std::size_t index = 0; const json& number : stored.at("numbers"))
            object.*numbers.at(index++) = number.is_null() ? NAN : number.get<double>();
        for (const json& corner : stored.at("outline"))
            object.outline.push_back({corner.at(0), corner.at(1)});
    }
};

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
                                       Size size, int frame) {
    const Region crop = regionOf(recipe, size);
    std::vector<MeasuredObject> measured;
    for (const OutlinedObject& object : objects) {
        const Point centre = centreOf(object.outline);
        if (crop.contains(static_cast<int>(std::lround(centre.x)), static_cast<int>(std::lround(centre.y))))
            measured.emplace_back(measureObject(object, recipe, size)).frame = frame;
    }
    return measured;
}

} // namespace

Objects findObjects(Engine& engine, Subject subject, const ObjectsRequest& request,
                    const Progress& progress) {
    Recipe& recipe = subject.recipe;
    recipe.leftOpen = {};
    showEverything(recipe);
    recipe.z = request.plane.value_or(recipe.z);
    const Searched searched = request.plane ? Searched::PlaneAlone : Searched::AllDepths;
    const SourceInfo source = subject.loader.info();
    Journal journal(
        request.file,
        digestOfJob(recipe,
                    fmt::format("objects {} {} {} {}", engine.device().info().backend,
                                request.plane.has_value(), request.ofLayers, request.keepsThumbnails),
                    {subject.frames}),
        subject.frames);
    std::map<int, std::vector<MeasuredObject>> finished;
    for (const auto& [frame, found] : journal.takeResumed())
        found.get_to(finished[frame]);

    Objects result;
    result.warnings = journal.warnings();
    FilmPass pass(subject.loader, recipe, subject.frames, subject.badFrames);
    std::optional<bool> lieInOnePlane;
    const auto total = static_cast<double>(subject.frames.size());
    for (std::size_t index = 0; index < subject.frames.size(); ++index) {
        // The first frame settles the plane, also in a run that goes on after it.
        const int frame = subject.frames[index];
        if (finished.contains(frame) && lieInOnePlane)
            continue;
        const auto done = static_cast<double>(index);
        const Progress ofFrame = progress.part(done / total, (done + 1) / total);
        ofFrame.report(0);
        const std::optional<Recording> recording = pass.load(frame, progress.silent());
        if (!recording)
            continue;
        if (!lieInOnePlane && !request.ofLayers && !request.plane)
            settlePlaneOfObjects(engine, *recording, recipe, progress.silent());
        const auto found = request.ofLayers ? std::make_shared<FoundObjects>(FoundObjects{
                                                  engine.layersIn(*recording, recipe, ofFrame), true})
                                            : engine.objectsIn(*recording, recipe, searched, ofFrame);
        pass.noteFindings(engine, *recording, View::Field);
        lieInOnePlane = lieInOnePlane.value_or(found->lieInOnePlane || request.plane);
        if (found->leavesMuch)
            addWarnings(result.warnings,
                        {{"objects-unexplained",
                          "Part of the hologram is not explained by separate objects, so the table may miss "
                          "some or hold pieces of one. Look at the outlines."}});
        if (found->isCutShort)
            addWarnings(result.warnings,
                        {{"too-many-objects",
                          "A frame holds more objects than one search takes, so the faintest are missing."}});

        std::vector<MeasuredObject> measured =
            measureAll(found->objects, recipe, source.size, source.numbers.numberOf(frame));
        if (!request.ofLayers)
            std::ranges::sort(measured, {},
                              [](const MeasuredObject& object) { return std::pair(object.y, object.x); });
        for (int number = 0; MeasuredObject & object : measured) {
            object.number = ++number;
            if (!request.keepsThumbnails)
                object.thumbnail = {};
        }
        if (request.onFrame)
            request.onFrame(source.numbers.numberOf(frame), measured);
        if (journal.isKept() && !finished.contains(frame))
            journal.add(frame, measured);
        finished[frame] = std::move(measured);
    }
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
    result.volume =
        lieInOnePlane == true ? 0 : volumeOf(recipe, source.size, depthRangeOf(recipe, source.size));
    if (!request.file.empty())
        writeTable(request.file, result.table);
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
