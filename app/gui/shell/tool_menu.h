#pragma once

#include "app/gui/canvas/stage.h"

#include "app/gui/shell/workbench.h"
#include <QMenu>

class QActionGroup;
class QStackedWidget;
class QToolBar;

namespace hololoupe {

/// Chooses the tool, from the menu or the bar at the side, and shows its options.
class ToolMenu : public QMenu {
    Q_OBJECT

public:
    ToolMenu(Workbench& bench, Stage& stage, QToolBar& toolBar, QWidget* window);

    /// The first one added is the current one.
    QAction* add(Tool* tool);

    /// It stands in for the chosen one while the spectrum is shown.
    void setSpectrumTool(Tool* tool) { forSpectrum_ = {tool, createStrip(*tool)}; }

    /// The strip above the picture.
    QStackedWidget* options() const { return options_; }

private:
    QWidget* createStrip(Tool& tool);
    void equip();

    Workbench& bench_;
    Stage& stage_;
    QToolBar& toolBar_;
    QActionGroup* choices_;
    QStackedWidget* options_;
    std::pair<Tool*, QWidget*> chosen_, forSpectrum_;
};

} // namespace hololoupe
