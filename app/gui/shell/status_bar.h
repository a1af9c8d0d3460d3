#pragma once

#include "app/gui/canvas/stage.h"

#include "app/gui/shell/workbench.h"
#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace hololoupe {

/// What lies under the mouse, work in progress, and how the picture was made.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(Workbench& bench, Stage& stage);

signals:
    void deviceClicked();

private:
    QLabel* addReadout(const QString& name, const QString& tip);
    void showProbe();
    void showRendering();
    void showProgress();

    Workbench& bench_;
    Stage& stage_;
    QLabel *probe_, *news_, *doing_, *zoom_, *frameTime_, *path_;
    QProgressBar* progress_;
    QToolButton *cancel_, *device_;
    QWidget* activity_;
    QTimer poll_, newsAge_;
    int busyPolls_ = 0;
};

} // namespace hololoupe
