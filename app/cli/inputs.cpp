#include "app/cli/inputs.h"
#include "core/document/questions.h"
#include "core/jobs/prepare.h"

namespace hololoupe::cli {

OpenRecipe openUnambiguously(const RecipeOptions& options) {
    OpenRecipe opened = options.open();
    requireUnambiguous(opened, [](std::string_view setting) { return fmt::format("--{}", setting); });
    return opened;
}

void recogniseInput(OpenRecipe& opened, const std::stop_token& stop, Doubts& doubts) {
    const Prepared prepared = understand(opened, Progress(stop));
    opened.recipe = prepared.recipe;
    doubts.tell(prepared.warnings);
}

void suitToPlane(Engine& engine, const RecipeOptions& options, OpenRecipe& opened, View view,
                 const std::stop_token& stop, Doubts& doubts) {
    if (options.focuses()) {
        requireOptics(opened.recipe, true);
        const Prepared focused = focusFirstFrame(engine, options.subjectOf(opened), Progress(stop));
        opened.recipe = focused.recipe;
        doubts.tell(focused.warnings);
    }
    const Prepared prepared = settlePlane(engine, *opened.loader, opened.recipe, view, Progress(stop));
    opened.recipe = prepared.recipe;
    doubts.tell(prepared.warnings);
}

} // namespace hololoupe::cli
