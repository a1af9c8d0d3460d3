#include "app/gui/features/slices/feature.h"

#include "app/gui/features/shell.h"
#include "app/gui/features/slices/slice_tool.h"
#include "app/gui/features/slices/slices_panel.h"

namespace hololoupe {

void installSlices(Shell& shell, const SlicesContext& context) {
    QDockWidget* slices = shell.addDock("slicesDock", QObject::tr("Slices"), new SlicesPanel(context));
    shell.addTool(new SliceTool(context, shell.owner()), slices);
}

} // namespace hololoupe
