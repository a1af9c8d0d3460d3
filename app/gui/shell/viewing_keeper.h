#pragma once

#include "app/gui/canvas/viewport.h"
#include "app/gui/features/film/player.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/view_state.h"

namespace hololoupe {

/// Tells the document how it is being looked at, so that saving keeps that too.
class ViewingKeeper : public QObject {
    Q_OBJECT
public:
    ViewingKeeper(ObservedDocument& document, ViewState& viewState, Player& player, Viewport& viewport);

    /// For a document that has just been opened.
    void restore(const Viewing& viewing);

private:
    void keep();

    ObservedDocument& document_;
    ViewState& viewState_;
    Player& player_;
    Viewport& viewport_;
};

} // namespace hololoupe
