#include "app/gui/features/display/feature.h"

#include "app/gui/features/display/display_section.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installDisplay(Shell& shell, const DisplayContext& context) {
    shell.addSection(new DisplaySection(context));
}

} // namespace hololoupe
