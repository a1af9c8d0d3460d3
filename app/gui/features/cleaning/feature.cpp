#include "app/gui/features/cleaning/feature.h"

#include "app/gui/features/cleaning/clean_markers.h"
#include "app/gui/features/cleaning/clean_tool.h"
#include "app/gui/features/cleaning/cleans_section.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installCleaning(Shell& shell, const CleaningContext& context) {
    shell.addSection(new CleansSection(context));
    shell.addTool(new CleanTool(context, shell.owner()));
    shell.stage().addOverlay(new CleanMarkers(context, shell.owner()));
}

} // namespace hololoupe
