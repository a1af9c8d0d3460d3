// The part of the window for exporting.
#pragma once

#include "app/gui/canvas/viewport.h"
#include "app/gui/features/film/player.h"
#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/renderer.h"
#include "app/gui/state/tasks.h"
#include "app/gui/state/view_state.h"
#include "core/engine/backends.h"

namespace hololoupe {

/// The state that this feature works with.
struct ExportContext {
    ObservedDocument& document;
    ViewState& viewState;
    Renderer& renderer;
    Notices& notices;
    Tasks& tasks;
    Player& player;
    const Backend& backend;
    Viewport& viewport;
};

} // namespace hololoupe
