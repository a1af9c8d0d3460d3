#include "app/gui/state/editor.h"

#include "app/gui/state/plane_chooser.h"
#include "app/gui/state/qt_text.h"

#include <numeric>
#include <set>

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

std::vector<std::size_t> Editor::selectedCleans(Reach reach) const {
    const std::vector<Clean>& cleans = document_.recipe().cleans;
    std::set<std::size_t> chosen;
    std::set<std::optional<int>> series;
    for (const std::size_t index : viewState_.marks().cleans) {
        chosen.insert(index);
        series.insert(cleans.at(index).series);
    }
    for (std::size_t index = 0; reach == Reach::WholeSeries && index < cleans.size(); ++index)
        if (cleans[index].series && series.contains(cleans[index].series))
            chosen.insert(index);
    return {chosen.begin(), chosen.end()};
}

QString Editor::nameOfSelection() const {
    const std::vector<std::size_t>& selected = viewState_.marks().cleans;
    return selected.size() == 1
               ? tr("clean %1").arg(layerNumbersOf(document_.recipe().cleans).at(selected.front()))
               : tr("%1 cleans").arg(selected.size());
}

bool Editor::editSelectedCleans(const QString& name, const std::function<void(Clean&)>& change, Reach reach,
                                Gesture gesture) {
    const std::vector<std::size_t> chosen = selectedCleans(reach);
    const auto changeAll = [&](Recipe& recipe) {
        for (const std::size_t index : chosen)
            change(recipe.cleans[index]);
    };
    return !chosen.empty() && edit(name.arg(nameOfSelection()), changeAll, gesture);
}

bool Editor::replaceCleans(const QString& name, std::vector<std::size_t> old,
                           const std::vector<Clean>& replacements) {
    std::ranges::sort(old);
    const std::size_t place = old.empty() ? document_.recipe().cleans.size() : old.front();
    const auto replace = [&](Recipe& recipe) {
        std::size_t index = 0;
        std::erase_if(recipe.cleans, [&](const Clean&) { return std::ranges::binary_search(old, index++); });
        recipe.cleans.insert(recipe.cleans.begin() + static_cast<std::ptrdiff_t>(place), replacements.begin(),
                             replacements.end());
    };
    if (!edit(name, replace))
        return false;
    std::vector<std::size_t> added;
    for (std::size_t index = 0; index < replacements.size(); ++index)
        if (replacements[index].frame.value_or(document_.frame()) == document_.frame())
            added.push_back(place + index);
    viewState_.mark(&Marks::cleans, added);
    return true;
}

void Editor::deleteSelectedCleans() {
    if (viewState_.marks().clean())
        replaceCleans(tr("Delete %1").arg(nameOfSelection()), selectedCleans(Reach::WholeSeries), {});
}

bool Editor::addRegions(const QString& name, const std::vector<Roi>& regions, Gesture gesture) {
    std::vector<std::size_t> added(regions.size());
    std::iota(added.begin(), added.end(), document_.recipe().regions.size());
    const auto append = [&](Recipe& recipe) {
        recipe.regions.insert(recipe.regions.end(), regions.begin(), regions.end());
    };
    if (!edit(name, append, gesture))
        return false;
    viewState_.setGuide(&Guides::regions, true);
    viewState_.mark(&Marks::regions, added);
    return true;
}

void Editor::deleteSelectedRegions() {
    const Marks marks = viewState_.marks();
    if (marks.regions.empty())
        return;
    const QString name =
        marks.regions.size() == 1 ? tr("Delete a region") : tr("Delete %1 regions").arg(marks.regions.size());
    viewState_.mark(&Marks::regions, {});
    edit(name, [&](Recipe& recipe) {
        std::size_t index = 0;
        std::erase_if(recipe.regions, [&](const Roi&) { return marks.holdsRegion(index++); });
    });
}

const Roi* Editor::selectedRegion() const {
    const std::vector<std::size_t>& selected = viewState_.marks().regions;
    const std::vector<Roi>& regions = document_.recipe().regions;
    return selected.empty() || selected.back() >= regions.size() ? nullptr : &regions[selected.back()];
}

std::optional<Region> Editor::selectedBox() const {
    const Roi* region = selectedRegion();
    const Region box =
        region && !region->isLine() ? region->bounds().intersected(renderer_.pictureRegion()) : Region();
    return box.empty() ? std::nullopt : std::optional(box);
}

void Editor::goToDepth(double z) {
    const double source = document_.recipe().optics.sourceDistance;
    if (source > 0 && z >= source)
        return notices_.fail(tr("That depth lies behind the source."));
    document_.setDepth(z);
    viewState_.showPlane();
}

} // namespace hololoupe
