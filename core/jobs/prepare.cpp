#include "core/jobs/prepare.h"
#include "core/analysis/plane_choices.h"
#include "core/analysis/recognition.h"
#include "core/jobs/focus.h"

namespace hololoupe {

void requireWholeFilm(const Recipe& recipe, const SourceInfo& source, const FrameRange& frames,
                      BadFrames badFrames) {
    const auto cut = std::ranges::find(source.warnings, cutShortCode, &Warning::code);
    if (cut != source.warnings.end() && badFrames == BadFrames::Fail &&
        frames.stop.value_or(source.frames + 1) > source.frames)
        throw UnreadableFrames("{}: {}", recipe.input.string(), cut->text);
}

Prepared understand(const OpenRecipe& opened, const Progress& progress) {
    OpenRecipe decided = opened;
    decided.recipe = recognised(opened.recipe, *opened.loader, progress);
    return {decided.recipe, doubtsAbout(decided)};
}

Prepared focusFirstFrame(Engine& engine, Subject subject, const Progress& progress) {
    subject.recipe = settlePlane(engine, subject.loader, subject.recipe, View::AllInFocus, progress).recipe;
    const Focused focused = focusOnFrame(engine, subject, {}, progress);
    return {focused.recipe, focused.warnings};
}

Prepared settlePlane(Engine& engine, RecordingLoader& loader, const Recipe& recipe, View view,
                     const Progress& progress) {
    const std::optional<Recording> telling = loader.loadTelling(recipe, progress);
    if (!telling)
        return {recipe};
    const Recipe suited = suitedToPlane(engine, *telling, recipe);
    return {suited, doubtsAboutPlane(engine, *telling, suited, view)};
}

} // namespace hololoupe
