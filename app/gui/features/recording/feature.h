// The part of the window for the optics, and how a stored frame becomes a hologram.
#pragma once

#include "app/gui/state/editor.h"
#include "app/gui/state/notices.h"
#include "app/gui/state/observed_document.h"

namespace hololoupe {

class Shell;

/// The state that this feature works with.
struct RecordingContext {
    ObservedDocument& document;
    Editor& editor;
    Notices& notices;
};

/// The context must outlive the shell.
void installRecording(Shell& shell, const RecordingContext& context);

} // namespace hololoupe
