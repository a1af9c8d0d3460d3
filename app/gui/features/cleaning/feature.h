// The part of the window for taking objects out of the hologram.
#pragma once

#include "app/gui/features/exporter.h"
#include "app/gui/features/film/player.h"
#include "app/gui/features/focus/autofocus.h"
#include "app/gui/state/editor.h"
#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/renderer.h"
#include "app/gui/state/view_state.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct CleaningContext {
    ObservedDocument& document;
    Editor& editor;
    ViewState& viewState;
    Renderer& renderer;
    Notices& notices;
    Tasks& tasks;
    Autofocus& autofocus;
    Player& player;
    Exporter& exporter;
};

/// The context must outlive the shell.
void installCleaning(Shell& shell, const CleaningContext& context);

} // namespace hololoupe
