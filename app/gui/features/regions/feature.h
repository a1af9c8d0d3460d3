// The part of the window for drawing regions and lines, and measuring them.
#pragma once

#include "app/gui/features/exporter.h"
#include "app/gui/features/film/player.h"
#include "app/gui/state/editor.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct RegionsContext {
    ObservedDocument& document;
    Editor& editor;
    ViewState& viewState;
    Renderer& renderer;
    Notices& notices;
    Tasks& tasks;
    Player& player;
    Exporter& exporter;
};

/// The context must outlive the shell.
void installRegions(Shell& shell, const RegionsContext& context);

} // namespace hololoupe
