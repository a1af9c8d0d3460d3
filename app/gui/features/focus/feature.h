// The part of the window for moving through the depth, and finding it.
#pragma once

#include "app/gui/features/exporter.h"
#include "app/gui/features/focus/autofocus.h"
#include "app/gui/state/editor.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/view_state.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct FocusContext {
    ObservedDocument& document;
    Editor& editor;
    ViewState& viewState;
    Autofocus& autofocus;
    Exporter& exporter;
};

/// The context must outlive the shell.
void installFocus(Shell& shell, const FocusContext& context);

} // namespace hololoupe
