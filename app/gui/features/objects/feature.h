// The part of the window for finding, measuring and showing whole objects.
#pragma once

#include "app/gui/features/exporter.h"
#include "app/gui/features/film/player.h"
#include "app/gui/features/objects/object_list.h"
#include "app/gui/state/editor.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct ObjectsContext {
    ObservedDocument& document;
    Editor& editor;
    ViewState& viewState;
    Renderer& renderer;
    Notices& notices;
    Tasks& tasks;
    Player& player;
    ObjectList& objects;
    Exporter& exporter;
};

/// The context must outlive the shell.
void installObjects(Shell& shell, const ObjectsContext& context);

} // namespace hololoupe
