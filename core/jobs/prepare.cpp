#include "core/jobs/prepare.h"
#include "core/analysis/plane_choices.h"
#include "core/analysis/recognition.h"

namespace hololoupe {

Prepared understand(const OpenRecipe& opened, const Progress& progress) {
    OpenRecipe decided = opened;
    decided.recipe = recognised(opened.recipe, *opened.loader, progress);
    return {decided.recipe, doubtsAbout(decided)};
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
