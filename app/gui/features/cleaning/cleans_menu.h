#pragma once

#include "app/gui/features/cleaning/clean_markers.h"

#include <QMenu>

namespace hololoupe {

/// What can be done with the selected cleans. It is in the menu bar, and opens on a right-click too.
class CleansMenu : public QMenu {
    Q_OBJECT

public:
    CleansMenu(const CleaningContext& context, Viewport& viewport, QWidget* window);

    /// Opens for the clean under the mouse, if there is one.
    void popUpOn(const Pointer& pointer, QPoint onScreen);
    /// Brings the last selected clean onto the screen, in its own frame.
    void revealSelected();
    /// The same, and goes to its depth.
    void goToSelected();

private:
    std::vector<Clean> selected() const;
    void showAlone(bool isAlone);
    void follow();
    void selectAll();
    void importTable();
    void exportTable();
    void showState();

    const CleaningContext& context_;
    Viewport& viewport_;
    QAction *enabled_, *alone_, *follow_, *merge_, *import_;
    QList<QAction*> forSelection_, forAny_;
};

} // namespace hololoupe
