// The part of the window for the XZ and YZ slices.
#pragma once

#include "app/gui/state/editor.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/tasks.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct SlicesContext {
    ObservedDocument& document;
    Editor& editor;

    Tasks& tasks;
};

/// The context must outlive the shell.
void installSlices(Shell& shell, const SlicesContext& context);

} // namespace hololoupe
