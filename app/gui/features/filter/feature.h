// The part of the window for the band-pass, the padding, and what is dragged in the spectrum.
#pragma once

#include "app/gui/state/editor.h"
#include "app/gui/state/observed_document.h"
#include "app/gui/state/renderer.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct FilterContext {
    ObservedDocument& document;
    Editor& editor;
    Renderer& renderer;
};

/// The context must outlive the shell.
void installFilter(Shell& shell, const FilterContext& context);

} // namespace hololoupe
