// The part of the window for profiles, statistics and slices.
#pragma once

#include "app/gui/state/editor.h"
#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/renderer.h"
#include "app/gui/state/tasks.h"
#include "app/gui/state/view_state.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct MeasureContext {
    ObservedDocument& document;
    Editor& editor;
    ViewState& viewState;
    Renderer& renderer;
    Notices& notices;
    Tasks& tasks;
};

/// The context must outlive the shell.
void installMeasure(Shell& shell, const MeasureContext& context);

} // namespace hololoupe
