#pragma once

#include "app/gui/shell/workbench.h"

#include <QMenu>

class QToolBar;

namespace hololoupe {

/// Undo, the clipboard, and edits of what is selected.
class EditMenu : public QMenu {
    Q_OBJECT

public:
    EditMenu(Workbench& bench, QToolBar& toolBar, QWidget* window);

    QList<QAction*> cropActions() const { return {crop_, uncrop_}; }

private:
    void addHistory(QToolBar& toolBar);
    void copyImage();
    void copyCommand();
    void cropToRegion();
    void showState();

    Workbench& bench_;
    QAction *copyImage_, *copyCommand_, *delete_, *crop_, *uncrop_;
};

} // namespace hololoupe
