#pragma once

#include "app/gui/shell/workbench.h"

#include <QDialog>

class QButtonGroup;

namespace hololoupe {

QString titleOf(Backend backend);

/// Lets the user choose a back end, and says of each missing one why, and what to do.
class DevicesDialog : public QDialog {
    Q_OBJECT

public:
    DevicesDialog(Workbench& bench, QWidget* parent);

private:
    void showChoice();

    Workbench& bench_;
    QButtonGroup* choices_;
};

} // namespace hololoupe
