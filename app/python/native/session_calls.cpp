#include "app/python/native/arrays.h"
#include "app/python/native/session.h"
#include "core/analysis/particles/locator.h"
#include "core/analysis/plane_choices.h"
#include "core/analysis/recognition.h"

namespace hololoupe::python {
namespace {

using Stream = std::optional<std::uintptr_t>;

Image imageOnCuda(Session& session, const Frame<nb::device::cuda>& frame, std::uintptr_t stream) {
    return session.run([&](Engine& engine, const Progress&) {
        engine.device().waitForStream(stream);
        return imageOf(frame, engine.device());
    });
}

/// The recipe at the depth z, with what it leaves open suited to that plane of the film's telling frame.
auto planeOf(Session& session, const Recording& telling, Recipe recipe, std::string_view viewName,
             std::optional<double> z) {
    const View view = fromName<View>(viewName);
    recipe.z = z.value_or(recipe.z);
    validate(recipe);
    return session.run([&](Engine& engine, const Progress&) {
        const Recipe suited = suitedToPlane(engine, telling, recipe);
        return std::tuple(suited, doubtsAboutPlane(engine, telling, suited, view));
    });
}

/// With a stream, the result stays on the GPU. That stream may still be reading an earlier result whose array
/// is gone, and whose memory is about to be used again.
auto renderView(Session& session, const Recording& recording, const Recipe& recipe, std::string_view viewName,
                Stream stream) {
    const View view = fromName<View>(viewName);
    Warnings warnings;
    Values values = session.runOn(recording, warnings, [&](Engine& engine, const Progress& progress) {
        if (stream)
            engine.device().waitForStream(*stream);
        const auto picture = engine.render(recording, recipe, view, progress);
        return valuesOf(picture, stream.has_value());
    });
    return std::tuple(arrayOf(std::move(values)), std::move(warnings));
}

auto sidebandOf(Session& session, const Recording& recording, const Recipe& recipe) {
    return session.run([&](Engine& engine, const Progress& progress) {
        engine.render(recording, recipe, View::Hologram, progress);
        const std::optional<FrequencyDisk> disk = engine.findings().sideband;
        return disk ? std::optional(std::tuple(disk->centre.x, disk->centre.y, disk->radius)) : std::nullopt;
    });
}

auto partsOf(const Focus& focus) {
    std::vector<std::array<double, 2>> curve;
    curve.reserve(focus.curve.size());
    for (const FocusScore point : focus.curve)
        curve.push_back({point.z, point.score});
    return std::tuple(focus.z, focus.atEdge, std::move(curve), focus.confidence);
}

auto focusOnRegion(Session& session, const Recording& recording, const Recipe& recipe,
                   std::optional<std::array<int, 4>> box, std::string_view metric) {
    const Region region =
        box ? Region{(*box)[0], (*box)[1], (*box)[2], (*box)[3]} : regionOf(recipe, recording.frame->size());
    Warnings warnings;
    const Focus focus = session.runOn(recording, warnings, [&](Engine& engine, const Progress& progress) {
        return findFocus(engine, recording, recipe, region, fromName<FocusMetric>(metric), progress);
    });
    addWarnings(warnings, focus.warnings);
    return std::tuple(partsOf(focus), std::move(warnings));
}

auto focusOnObject(Session& session, const Recording& recording, const Recipe& recipe, double x, double y) {
    Warnings warnings;
    const std::optional<FoundObject> object =
        session.runOn(recording, warnings, [&](Engine& engine, const Progress& progress) {
            return findObject(engine, recording, recipe, {x, y}, progress);
        });
    if (!object)
        throw Error("nothing comes to a focus near ({}, {}): try another point, or a wider z_range", x, y);
    addWarnings(warnings, object->focus.warnings);
    const std::tuple disk(object->centre.x, object->centre.y, object->radius);
    return std::tuple(std::tuple_cat(partsOf(object->focus), disk), std::move(warnings));
}

/// The device is let go between frames, since loading one may need it.
auto locateIn(Session& session, const std::function<Recording(int)>& load, const std::vector<int>& frames,
              Recipe recipe, const LocateSettings& settings) {
    recipe.planes = recipe.planes.value_or(defaultLocatePlanes);
    const auto locator =
        session.run([&](Engine& engine, const Progress&) { return createLocator(engine, settings); });
    std::vector<std::tuple<int, double, double, double, double, double, int>> rows;
    Warnings warnings;
    for (const int frame : frames) {
        const Recording recording = load(frame);
        const auto search = [&](Engine&, const Progress& progress) {
            return locator->locate(recording, recipe, progress);
        };
        Warnings ofFrame;
        const std::vector<Detection> detections = session.runOn(recording, ofFrame, search);
        for (const Warning& warning : ofFrame)
            if (!hasWarning(warnings, warning.code))
                warnings.push_back(warning);
        for (const Detection& found : detections)
            rows.emplace_back(frame, found.x * 1e6, found.y * 1e6, found.z * 1e6, found.radius * 1e6,
                              found.strength, found.voxels);
    }
    return std::tuple(std::move(rows), std::move(warnings));
}

LocateSettings locateSettingsOf(std::string_view method, std::string_view metric, int window, double sigmas,
                                bool fixesThreshold, int minVoxels, int maxVoxels) {
    return {fromName<LocateMethod>(method),
            fromName<FocusMeasure>(metric),
            window,
            sigmas,
            fixesThreshold,
            minVoxels,
            maxVoxels};
}

} // namespace

void bindSessions(nb::module_& module) {
    using namespace nb::literals;
    nb::class_<LocateSettings>(module, "LocateSettings").def_static("of", locateSettingsOf);
    module.def("suitable_locate_method",
               [](const Recipe& recipe) { return nameOf(suitableLocateMethod(recipe)); });
    nb::class_<Session>(module, "Session")
        .def("__init__",
             [](Session* self, std::string_view backend) { new (self) Session(fromName<Backend>(backend)); })
        .def_prop_ro("backend", [](const Session& session) { return session.info().backend; })
        .def("image_on_cuda", imageOnCuda)
        .def("render", renderView, "recording"_a, "recipe"_a, "view"_a, "stream"_a.none())
        .def("plane", planeOf, "telling"_a, "recipe"_a, "view"_a, "z"_a.none())
        .def("sideband", sidebandOf)
        .def("focus_on_region", focusOnRegion, "recording"_a, "recipe"_a, "region"_a.none(), "metric"_a)
        .def("focus_on_object", focusOnObject)
        .def("locate", locateIn);
}

} // namespace hololoupe::python
