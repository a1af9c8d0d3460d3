#include "core/jobs/focus.h"
#include "core/analysis/plane_choices.h"

namespace hololoupe {

Focused focusOnFrame(Engine& engine, const Subject& subject, const FocusRequest& request,
                     const Progress& progress) {
    FilmPass pass(subject.loader, subject.recipe, subject.frames, subject.badFrames);
    std::optional<Recording> recording;
    for (auto frame = subject.frames.begin(); !recording; ++frame)
        recording = pass.load(*frame, progress.silent());

    Focused focused{.recipe = subject.recipe};
    if (request.object) {
        focused.object = findObject(engine, *recording, subject.recipe, *request.object, progress);
        if (!focused.object)
            throw NothingInFocus(
                "nothing comes to a focus near ({}, {}): try another point, or a wider range of depths",
                request.object->x, request.object->y);
        focused.found = {focused.object->focus};
    } else {
        Recipe recipe = subject.recipe;
        for (const Region region : request.regions.empty()
                                       ? std::vector{regionOf(recipe, recording->frame->size())}
                                       : request.regions) {
            focused.found.push_back(findFocus(engine, *recording, recipe, region, request.metric, progress));
            // The depths of the other regions must hold for the same picture.
            goToFocus(recipe, focused.found.front());
            recipe.leftOpen = {};
        }
    }
    goToFocus(focused.recipe, focused.found.front());

    pass.note(engine.findingsOf(*recording, subject.recipe, View::Field), *recording);
    focused.findings = pass.findings();
    focused.warnings = pass.finish();
    for (const Focus& focus : focused.found)
        addWarnings(focused.warnings, focus.warnings);
    return focused;
}

nlohmann::json optionsOf(const FocusRequest& request) {
    nlohmann::json options = {{"metric", nameOf(request.metric)}};
    if (request.object)
        options["at"] = {request.object->x, request.object->y};
    for (const auto& [x, y, width, height] : request.regions)
        options["roi"].push_back({x, y, width, height});
    return options;
}

Table tableOf(const Focused& focused) {
    const Optics& optics = focused.recipe.optics;
    const double perMetre = optics.known() ? 1e6 : optics.ringAreaPerDepth();
    return {columnOf("z", optics.known() ? "um" : "px2", focused.found,
                     [&](const Focus& focus) { return focus.z * perMetre; }),
            columnOf("confidence", "", focused.found, &Focus::confidence),
            columnOf("at_edge", "", focused.found, &Focus::atEdge, Column::Notation::Exact)};
}

Clean cleanAt(Engine& engine, const Subject& subject, Point point, const Progress& progress) {
    return cleanOf(focusOnFrame(engine, subject, {point}, progress).object.value_or(FoundObject()),
                   subject.recipe);
}

} // namespace hololoupe
