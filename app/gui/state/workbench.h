#pragma once

#include "app/gui/state/autofocus.h"
#include "app/gui/state/particles.h"
#include "app/gui/state/plane_chooser.h"
#include "app/gui/state/player.h"
#include "app/gui/state/recovery.h"
#include "app/gui/state/renderer.h"

namespace hololoupe {

/// All the state that the widgets show and change. It has no widgets itself, and outlives them.
class Workbench : public QObject {
    Q_OBJECT

public:
    using Open = decltype(Worker::Supply::open);

    explicit Workbench(Backend backend, const Open& open = openDevice);
    ~Workbench() override;

    Backend backend() const { return backend_; }
    /// Keeps the one in use, and says why, if the new one does not open.
    void switchBackend(Backend backend);

    /// As Document::edit, but a refusal becomes a notice.
    bool edit(const QString& name, const std::function<void(Recipe&)>& change,
              Document::Gesture gesture = Document::Gesture::None);

    /// For a change of the files that are read: it is made only once they have loaded.
    void editInputs(const QString& name, const std::function<void(Recipe&)>& change);

    void changeMode(Mode mode);

    /// Choosing the same average again takes in the frames that a watched folder has gained.
    void setBackground(const Background& background);

    /// Changes one clean, if it is still there.
    bool editClean(std::size_t index, const QString& name, const std::function<void(Clean&)>& change,
                   Document::Gesture gesture = Document::Gesture::None);
    void deleteSelectedClean();

    /// Moves the plane, and shows it.
    void goToDepth(double z);

    /// The pixels that the view on show covers.
    Region pictureRegion() const {
        return pictureRegionOf(document.recipe(), viewState.view(), document.size());
    }

    Look lookOf(const Layer& layer) const {
        return resolveLook(viewState.lookOf(layer.view), layer.view, layer.samples);
    }

    bool isIdle() const {
        return renderer.isIdle() && tasks.isIdle() && !particles.isLinking() && !planeChooser.isWaiting();
    }

private:
    Worker::Supply supplyFrom(const Open& open);
    void carryOn(const QString& cause, Backend next);

    Backend backend_;

    std::optional<Worker> worker_,
        sideWorker_; ///< Stopped first, because their tasks report to the members below.

public:
    Document document;
    ViewState viewState;
    Notices notices;
    Tasks tasks{*worker_, *sideWorker_, notices};
    Renderer renderer{document, viewState, notices, tasks, *worker_};
    Autofocus autofocus{document, viewState, notices, tasks};
    PlaneChooser planeChooser{document, viewState, notices, tasks};
    Player player{document, tasks};
    Particles particles{document, notices, tasks};
    Recovery recovery{document, notices};
};

} // namespace hololoupe
