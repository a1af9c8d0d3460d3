#include "app/gui/state/editor.h"

#include "app/gui/state/plane_chooser.h"
#include "app/gui/state/qt_text.h"

namespace hololoupe {

bool Editor::edit(const QString& name, const std::function<void(Recipe&)>& change, Gesture gesture) {
    try {
        document_.edit(name, change, gesture);
        return true;
    } catch (const Error& error) {
        notices_.fail(tr("That cannot be done: %1").arg(explain(error)));
        return false;
    }
}

void Editor::editInputs(const QString& name, const std::function<void(Recipe&)>& change) {
    Snapshot trial = document_.snapshot();
    change(trial.recipe);
    closeWhatChanged(trial.recipe, document_.recipe());
    const Snapshot whole = trial;
    // Each is tried without the other, or neither could be replaced while both are lost.
    const bool changesBackground = trial.recipe.background != document_.recipe().background,
               changesDark = trial.recipe.dark != document_.recipe().dark;
    if (changesBackground && !changesDark)
        trial.recipe.dark.clear();
    if (changesDark && !changesBackground)
        trial.recipe.background = {};
    tasks_.start({tr("Reading the frames"), tr("Could not use that"), "inputs"},
                 [this, name, change, trial, whole,
                  replaces = changesBackground || changesDark](const Progress& progress) -> Tasks::Finish {
                     validate(trial.recipe);
                     trial.load(progress);
                     return [this, name, change, replaces, recognised = understood(whole, progress)] {
                         document_.edit(name, change, recognised);
                         notices_.clear("failure");
                         if (replaces)
                             notices_.showWarnings("corrections", {});
                         renderer_.refresh(); // The same name may hold new pixels.
                     };
                 });
}

void Editor::changeMode(Mode mode) {
    editInputs(tr("Change the kind of hologram"), [mode, frames = document_.frameCount()](Recipe& recipe) {
        setMode(recipe, mode);
        if (recipe.kind().combinesFrames && recipe.shifts.setLength(frames) > maxShiftedFrames)
            recipe.shifts.frames = 4;
    });
}

void Editor::setBackground(const Background& background) {
    if (background == document_.recipe().background)
        document_.loader()->forgetAverages();
    editInputs(tr("Change the background"), [background](Recipe& recipe) { recipe.background = background; });
}

bool Editor::editClean(std::size_t index, const QString& name, const std::function<void(Clean&)>& change,
                       Gesture gesture) {
    return index < document_.recipe().cleans.size() &&
           edit(
               name, [&](Recipe& recipe) { change(recipe.cleans[index]); }, gesture);
}

void Editor::deleteSelectedClean() {
    if (const std::optional<std::size_t> index = viewState_.marks().clean) {
        viewState_.mark(&Marks::clean, std::nullopt);
        edit(tr("Delete clean %1").arg(*index + 1),
             [&](Recipe& recipe) { recipe.cleans.erase(recipe.cleans.begin() + *index); });
    }
}

void Editor::goToDepth(double z) {
    const double source = document_.recipe().optics.sourceDistance;
    if (source > 0 && z >= source)
        return notices_.fail(tr("That depth lies behind the source."));
    document_.setDepth(z);
    viewState_.showPlane();
}

} // namespace hololoupe
