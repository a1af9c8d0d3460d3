#include "app/gui/shell/tool_menu.h"

#include "app/gui/widgets/actions.h"
#include "app/gui/widgets/section.h"

#include <QActionGroup>
#include <QLabel>
#include <QStackedWidget>
#include <QToolBar>

namespace hololoupe {

ToolMenu::ToolMenu(Workbench& bench, Stage& stage, QToolBar& toolBar, QWidget* window)
    : QMenu(tr("&Tools"), window), bench_(bench), stage_(stage), toolBar_(toolBar),
      choices_(new QActionGroup(this)), options_(new QStackedWidget(window)) {
    options_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&bench.viewState, &ViewState::contentChanged, this, &ToolMenu::equip);
}

QWidget* ToolMenu::createStrip(Tool& tool) {
    const Tool::Description description = tool.describe();
    auto* strip = new QToolBar;
    strip->layout()->setSpacing(6);
    tool.addOptions(*strip);
    QLabel* hint = faintLabel(description.hint);
    hint->setWordWrap(false);
    hint->setIndent(6);
    hint->setToolTip(description.hint);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QWidget* filler = inRow({hint});
    filler->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    strip->addWidget(filler);
    options_->addWidget(strip);
    return strip;
}

QAction* ToolMenu::add(Tool* tool) {
    const Tool::Description description = tool->describe();
    QWidget* strip = createStrip(*tool);

    const ActionText text{description.name, description.title, description.shortcut,
                          description.title + ". " + description.hint};
    QAction* action = addSwitch(*this, text, [this, tool, strip] {
        chosen_ = {tool, strip};
        if (bench_.viewState.view() == View::Spectrum)
            bench_.viewState.showPlane();
        equip();
        tool->activate(stage_.pointer());
        stage_.setFocus();
    });
    toolBar_.addAction(choices_->addAction(action));
    if (choices_->actions().size() == 1)
        action->trigger();
    return action;
}

void ToolMenu::equip() {
    const auto [tool, strip] = bench_.viewState.view() == View::Spectrum ? forSpectrum_ : chosen_;
    stage_.setTool(*tool);
    options_->setCurrentWidget(strip);
}

} // namespace hololoupe
