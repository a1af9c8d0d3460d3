#include "app/gui/features/measure/feature.h"

#include "app/gui/features/measure/line_tool.h"
#include "app/gui/features/measure/measure_panel.h"
#include "app/gui/features/measure/region_tool.h"
#include "app/gui/features/measure/slice_tool.h"
#include "app/gui/features/measure/slices_panel.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installMeasure(Shell& shell, const MeasureContext& context) {
    QDockWidget* numbers = shell.addDock("measureDock", QObject::tr("Measure"), new MeasurePanel(context));
    QDockWidget* slices = shell.addDock("slicesDock", QObject::tr("Slices"), new SlicesPanel(context));
    shell.addTool(new LineTool(context, shell.owner()), numbers);
    shell.addTool(new RegionTool(context, shell.cropActions(), shell.owner()), numbers);
    shell.addTool(new SliceTool(context, shell.owner()), slices);
}

} // namespace hololoupe
