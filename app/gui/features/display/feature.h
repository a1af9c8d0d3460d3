// The part of the window for colours and contrast.
#pragma once

#include "app/gui/features/exporter.h"
#include "app/gui/state/renderer.h"
#include "app/gui/state/view_state.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct DisplayContext {
    ViewState& viewState;
    Renderer& renderer;
    Exporter& exporter;
};

/// The context must outlive the shell.
void installDisplay(Shell& shell, const DisplayContext& context);

} // namespace hololoupe
