#pragma once

#include "app/gui/shell/opener.h"

#include <QMenu>

class QToolBar;

namespace hololoupe {

/// Opening, saving and exporting.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Workbench& bench, QToolBar& toolBar, QWidget* window);

    Opener& opener() { return opener_; }

    /// True when there are no unsaved edits, or the user has saved them or lets them go.
    bool mayDiscard();

private:
    void saveBackground();
    void fillRecent(QMenu& menu);
    void chooseAndOpen();
    bool save();
    /// True if the edits were saved in the end.
    bool askAboutOtherSave(const std::filesystem::path& file);
    bool saveAs();
    bool saveTo(const std::filesystem::path& file);

    Workbench& bench_;
    Opener opener_;
};

} // namespace hololoupe
