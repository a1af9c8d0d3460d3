#include "app/gui/features/cleaning/cleans_menu.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/actions.h"
#include "core/document/outline_edits.h"
#include "core/document/recipe_file.h"
#include "core/formats/tables/clean_table.h"
#include "core/jobs/follow.h"

#include <QFileDialog>

#include <numeric>

namespace hololoupe {

CleansMenu::CleansMenu(const CleaningContext& context, Viewport& viewport, QWidget* window)
    : QMenu(tr("&Cleans"), window), context_(context), viewport_(viewport) {
    QAction* goTo =
        addCommand(*this, {"goToClean", tr("&Go to Its Depth"), tr("G")}, [this] { goToSelected(); });
    enabled_ = addSwitch(*this, {"switchClean", tr("Switched &On"), tr("H")}, [this](bool isOn) {
        context_.editor.editSelectedCleans(
            isOn ? tr("Switch %1 on") : tr("Switch %1 off"), [=](Clean& clean) { clean.enabled = isOn; },
            Editor::Reach::WholeSeries);
    });
    alone_ = addSwitch(*this,
                       {"showAlone", tr("Show &Alone"), tr("Shift+H"),
                        tr("Show only the selected objects, without their twins")},
                       [this](bool isAlone) { showAlone(isAlone); });
    follow_ = addCommand(*this,
                         {"followClean",
                          tr("&Follow Through the Film"),
                          {},
                          tr("Take this object out of every frame, wherever it goes")},
                         [this] { follow(); });
    merge_ = addCommand(*this, {"mergeCleans", tr("&Merge")}, [this] {
        context_.editor.replaceCleans(tr("Merge cleans"), context_.viewState.marks().cleans,
                                      {merged(selected())});
    });
    forSelection_ = {goTo, enabled_, addCommand(*this, {"deleteCleans", tr("&Delete")}, [this] {
                         context_.editor.deleteSelectedCleans();
                     })};
    addSeparator();
    forAny_ << addCommand(*this, {"selectCleans", tr("&Select All in This Frame"), QKeySequence::SelectAll},
                          [this] { selectAll(); });
    import_ = addCommand(*this, {"importCleans", tr("&Import from CSV…")}, [this] { importTable(); });
    forAny_ << addCommand(*this, {"exportCleans", tr("&Export as CSV…")}, [this] { exportTable(); });
    connect(&context.viewState, &ViewState::marksChanged, this, &CleansMenu::showState);
    connect(&context.document, &ObservedDocument::changed, this, &CleansMenu::showState);
    showState();
}

std::vector<Clean> CleansMenu::selected() const {
    std::vector<Clean> cleans;
    for (const std::size_t index : context_.viewState.marks().cleans)
        if (index < context_.document.recipe().cleans.size())
            cleans.push_back(context_.document.recipe().cleans[index]);
    return cleans;
}

void CleansMenu::popUpOn(const Pointer& pointer, QPoint onScreen) {
    const std::optional<Grip> grip = gripAt(context_, pointer);
    if (grip && !context_.viewState.marks().holdsClean(grip->index))
        context_.viewState.mark(&Marks::cleans, {grip->index});
    if (grip || alone_->isChecked())
        popup(onScreen);
}

void CleansMenu::revealSelected() {
    if (const std::vector<Clean> cleans = selected(); !cleans.empty()) {
        context_.document.setFrame(cleans.back().frame.value_or(context_.document.frame()));
        viewport_.reveal(boundsOf(cleans.back().path()).grown(static_cast<int>(cleans.back().radius)));
    }
}

void CleansMenu::goToSelected() {
    revealSelected();
    if (const std::vector<Clean> cleans = selected(); !cleans.empty())
        context_.editor.goToDepth(cleans.back().z);
}

void CleansMenu::showAlone(bool isAlone) {
    if (isAlone) {
        context_.editor.editSelectedCleans(
            tr("Show %1 alone"), [](Clean& clean) { clean.isAlone = clean.enabled = true; },
            Editor::Reach::WholeSeries);
        return goToSelected();
    }
    context_.editor.edit(tr("Show everything"), showEverything);
}

void CleansMenu::follow() {
    const Clean before = selected().back();
    Clean start = before;
    start.frame = context_.document.frame();
    Snapshot now = context_.document.snapshot();
    const auto isReplaced = [before, first = context_.player.first(),
                             last = context_.player.last()](const Clean& clean) {
        const int frame = clean.frame.value_or(first);
        return (clean == before || (before.series && clean.series == before.series)) && frame >= first &&
               frame <= last;
    };
    std::erase_if(now.recipe.cleans, isReplaced);
    std::vector<int> frames(context_.player.last() - context_.player.first() + 1);
    std::iota(frames.begin(), frames.end(), context_.player.first());
    const auto work = [=, this](Worker::Access& access, const Progress& progress) -> Tasks::Finish {
        auto followed = followObject(access.engine(), {*now.loader, now.recipe, frames}, start, progress);
        for (Clean& clean : followed.cleans)
            clean.series = before.series ? before.series : clean.series;
        return [=, this] {
            const std::vector<Clean>& cleans = context_.document.recipe().cleans;
            std::vector<std::size_t> old;
            for (std::size_t index = 0; index < cleans.size(); ++index)
                if (isReplaced(cleans[index]))
                    old.push_back(index);
            context_.editor.replaceCleans(tr("Follow a clean"), old, followed.cleans);
            context_.notices.succeed(
                tr("Followed through %1 of %2 frames").arg(followed.cleans.size()).arg(frames.size()));
            context_.notices.showWarnings("follow", followed.warnings);
        };
    };
    context_.tasks.startOnEngine({tr("Following the object"), tr("Could not follow the object"), "follow"},
                                 Tasks::Lane::Side, work);
}

void CleansMenu::selectAll() {
    const std::vector<Clean>& cleans = context_.document.recipe().cleans;
    std::vector<std::size_t> all;
    for (std::size_t index = 0; index < cleans.size(); ++index)
        if (cleans[index].frame.value_or(context_.document.frame()) == context_.document.frame())
            all.push_back(index);
    context_.viewState.mark(&Marks::cleans, all);
}

void CleansMenu::importTable() {
    const QString file = QFileDialog::getOpenFileName(parentWidget(), tr("Import cleans"), {},
                                                      tr("Tables (*.csv *.tsv *.txt)"));
    if (file.isEmpty())
        return;
    context_.tasks.start(
        {tr("Reading the cleans"), tr("Could not import the cleans")},
        [this, file, kind = context_.document.recipe().kind().defaultClean()](const Progress&) {
            return [this, cleans = readCleans(toPath(file), kind)] {
                context_.editor.replaceCleans(tr("Import cleans"), {},
                                              withNewSeries(cleans, context_.document.recipe().cleans));
            };
        });
}

void CleansMenu::exportTable() {
    const Recipe& recipe = context_.document.recipe();
    context_.exporter.exportTable(parentWidget(), "cleans", tableOf(recipe.cleans), {"cleans", recipe});
}

void CleansMenu::showState() {
    const std::vector<Clean> chosen = selected();
    const Recipe& recipe = context_.document.recipe();
    for (QAction* action : forSelection_)
        action->setEnabled(!chosen.empty());
    for (QAction* action : forAny_)
        action->setEnabled(!recipe.cleans.empty());
    enabled_->setChecked(std::ranges::any_of(chosen, &Clean::enabled));
    alone_->setChecked(std::ranges::any_of(recipe.cleans, &Clean::isAlone));
    alone_->setEnabled(!chosen.empty() || alone_->isChecked());
    follow_->setEnabled(chosen.size() == 1 && context_.document.frameCount() > 1);
    merge_->setEnabled(canMerge(chosen));
    import_->setEnabled(context_.document.isOpen());
}

} // namespace hololoupe
