#pragma once

#include "app/gui/canvas/viewport.h"
#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/renderer.h"
#include "app/gui/state/view_state.h"

namespace hololoupe {

/// The state that the canvas shows.
struct CanvasContext {
    ObservedDocument& document;
    ViewState& viewState;
    Renderer& renderer;
    Notices& notices;
    Viewport& viewport;
};

} // namespace hololoupe
