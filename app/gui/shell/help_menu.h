#pragma once

#include <QMenu>

class QMainWindow;

namespace hololoupe {

class HelpMenu : public QMenu {
    Q_OBJECT

public:
    explicit HelpMenu(QMainWindow& window);

private:
    /// Read from the menus, so that it cannot go out of date.
    void showShortcuts();

    QMainWindow& window_;
};

} // namespace hololoupe
