#pragma once

#include "app/gui/state/renderer.h"

namespace hololoupe {

/// Changes the document on the user's behalf, and turns a refusal into a notice.
class Editor : public QObject {
    Q_OBJECT

public:
    Editor(ObservedDocument& document, ViewState& viewState, Notices& notices, Tasks& tasks,
           Renderer& renderer)
        : document_(document), viewState_(viewState), notices_(notices), tasks_(tasks), renderer_(renderer) {}

    /// Returns false if the document refuses the change.
    bool edit(const QString& name, const std::function<void(Recipe&)>& change,
              Gesture gesture = Gesture::None);

    /// For a change of the files that are read: it is made only once they have loaded.
    void editInputs(const QString& name, const std::function<void(Recipe&)>& change);

    void changeMode(Mode mode);

    /// Choosing the same average again takes in the frames that a watched folder has gained.
    void setBackground(const Background& background);

    /// Changes one clean, if it is still there.
    bool editClean(std::size_t index, const QString& name, const std::function<void(Clean&)>& change,
                   Gesture gesture = Gesture::None);

    void deleteSelectedClean();

    /// Moves the plane, and shows it.
    void goToDepth(double z);

private:
    ObservedDocument& document_;
    ViewState& viewState_;
    Notices& notices_;
    Tasks& tasks_;
    Renderer& renderer_;
};

} // namespace hololoupe
