#include "app/gui/features/recording/feature.h"

#include "app/gui/features/recording/optics_section.h"
#include "app/gui/features/recording/recording_section.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installRecording(Shell& shell, const RecordingContext& context) {
    shell.addSection(new OpticsSection(context));
    shell.addSection(new RecordingSection(context));
}

} // namespace hololoupe
