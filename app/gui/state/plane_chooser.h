#pragma once

#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"
#include "app/gui/state/view_state.h"

#include <QTimer>

namespace hololoupe {

/// Lets the recording decide what a document leaves open. It computes on the CPU, on the calling thread.
Recipe understood(const Snapshot& document, const Progress& progress);

/// Once the depth has come to rest, suits the propagator and the sign of the phase to it where the user left
/// them open, and tells the doubts about that plane.
class PlaneChooser : public QObject {
    Q_OBJECT

public:
    PlaneChooser(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks);

    bool isWaiting() const { return rest_.isActive(); }

private:
    void noticeChange();
    void choose();
    void showDoubts(Warnings doubts);

    ObservedDocument& document_;
    ViewState& viewState_;
    Notices& notices_;
    Tasks& tasks_;
    std::pair<Recipe, View> seen_;
    QTimer rest_;
};

} // namespace hololoupe
