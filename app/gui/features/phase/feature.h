// The part of the window for the wave, its propagation and its phase.
#pragma once

#include "app/gui/state/editor.h"
#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/renderer.h"
#include "app/gui/state/view_state.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct PhaseContext {
    ObservedDocument& document;
    Editor& editor;
    ViewState& viewState;
    Renderer& renderer;
    Notices& notices;
};

/// The context must outlive the shell.
void installPhase(Shell& shell, const PhaseContext& context);

} // namespace hololoupe
