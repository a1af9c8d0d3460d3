#pragma once

#include "app/gui/canvas/stage.h"

#include "app/gui/shell/workbench.h"
#include <QMenu>

class QActionGroup;
class QToolBar;

namespace hololoupe {

/// What is shown, and how large.
class ViewMenu : public QMenu {
    Q_OBJECT

public:
    ViewMenu(Workbench& bench, Stage& stage, QToolBar& toolBar, QWidget* window);

private:
    void addViews(QToolBar& toolBar);
    void addSplits(QToolBar& toolBar);
    void addAppearance();
    void addZooms(Viewport& viewport, QToolBar& toolBar);
    void showState();

    Workbench& bench_;
    QActionGroup* views_;
    QActionGroup* splits_;
};

} // namespace hololoupe
