#include "app/gui/shell/edit_menu.h"

#include "app/gui/features/export/shown_request.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/actions.h"
#include "app/gui/widgets/value_edit.h"
#include "app/options/command_text.h"
#include "core/export/paint_values.h"

#include <QApplication>
#include <QClipboard>
#include <QToolBar>

namespace hololoupe {

EditMenu::EditMenu(Workbench& bench, QToolBar& toolBar, QWidget* window)
    : QMenu(tr("&Edit"), window), bench_(bench) {
    addHistory(toolBar);
    addSeparator();
    copyImage_ =
        addCommand(*this, {"copyImage", tr("&Copy Image"), QKeySequence::Copy}, [this] { copyImage(); });
    copyCommand_ = addCommand(*this, {"copyCommand", tr("Copy as Command &Line"), tr("Ctrl+Shift+C")},
                              [this] { copyCommand(); });
    addSeparator();
    delete_ =
        addCommand(*this, {"deleteClean", tr("&Delete What Is Selected"), QKeySequence::Delete}, [this] {
            bench_.editor.deleteSelectedCleans();
            bench_.editor.deleteSelectedRegions();
            bench_.particles.removeSelected();
        });
    addCommand(*this, {"deselect", tr("Select &Nothing"), tr("Esc")}, [this] {
        bench_.viewState.mark(&Marks::cleans, {});

        bench_.particles.select(nullptr);
        bench_.objects.select({});
        bench_.viewState.mark(&Marks::regions, {});
    });
    addSeparator();
    crop_ = addCommand(*this,
                       {"crop", tr("Cro&p to the Region"), tr("Ctrl+Shift+X"),
                        tr("Show and export only the region. The whole hologram still goes into it.")},
                       [this] { cropToRegion(); });
    uncrop_ = addCommand(*this, {"uncrop", tr("Remove the C&rop")}, [this] {
        bench_.editor.edit(tr("Remove the crop"), [](Recipe& recipe) { recipe.crop.reset(); });
    });
    connect(&bench.document, &ObservedDocument::changed, this, &EditMenu::showState);
    connect(&bench.viewState, &ViewState::marksChanged, this, &EditMenu::showState);
    connect(&bench.particles, &Particles::selectionChanged, this, &EditMenu::showState);
    showState();
}

void EditMenu::addHistory(QToolBar& toolBar) {
    ObservedDocument& document = bench_.document;
    QAction* undo =
        addCommand(*this, {"undo", tr("&Undo"), QKeySequence::Undo}, [&document] { document.undo(); });
    QAction* redo =
        addCommand(*this, {"redo", tr("&Redo"), tr("Ctrl+Shift+Z")}, [&document] { document.redo(); });
    redo->setShortcuts({redo->shortcut(), tr("Ctrl+Y")});
    const auto follow = [&history = document.history(), undo, redo] {
        const auto nameOfStep = [&](int index) {
            return QString::fromStdString(history.steps()[index].name);
        };
        undo->setEnabled(history.canUndo());
        redo->setEnabled(history.canRedo());
        undo->setText(history.canUndo() ? tr("&Undo: %1").arg(nameOfStep(history.index() - 1)) : tr("&Undo"));
        redo->setText(history.canRedo() ? tr("&Redo: %1").arg(nameOfStep(history.index())) : tr("&Redo"));
    };
    connect(&document, &ObservedDocument::historyChanged, this, follow);
    follow();
    toolBar.addSeparator();
    toolBar.addActions({undo, redo});
    toolBar.addSeparator();
}

void EditMenu::copyImage() {
    paintFigure(bench_.forExport, {tr("Copying"), tr("Could not copy the picture")},
                requestForShown(bench_.forExport), [this](const QImage& image) {
                    QApplication::clipboard()->setImage(image);
                    bench_.notices.succeed(tr("Copied the picture"));
                });
}

void EditMenu::copyCommand() {
    ValueEdit::finishTyping();
    ExportRequest request = requestForShown(bench_.forExport);
    // Only a document holds these.
    const bool lacksResults =
        request.annotations.erase(Annotation::Tracks) + request.annotations.erase(Annotation::Objects) > 0;
    request.file = toPath(suggestedName(request) + ".png");
    QApplication::clipboard()->setText(QString::fromStdString(commandFor(request)));
    bench_.notices.succeed(lacksResults ? tr("Copied the command, without tracks and objects")
                                        : tr("Copied the command that makes this picture"));
}

void EditMenu::cropToRegion() {
    const std::optional<Region> region = bench_.editor.selectedBox();
    if (bench_.editor.edit(tr("Crop"), [&](Recipe& recipe) { recipe.crop = region; }))
        bench_.viewState.mark(&Marks::regions, {});
}

void EditMenu::showState() {
    copyImage_->setEnabled(bench_.document.isOpen());
    copyCommand_->setEnabled(bench_.document.isOpen());
    delete_->setEnabled(bench_.viewState.marks().clean() || bench_.editor.selectedRegion() ||
                        bench_.particles.selected());
    crop_->setEnabled(bench_.editor.selectedBox().has_value());
    uncrop_->setEnabled(bench_.document.recipe().crop.has_value());
}

} // namespace hololoupe
