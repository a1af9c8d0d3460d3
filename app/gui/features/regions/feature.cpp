#include "app/gui/features/regions/feature.h"

#include "app/gui/features/regions/regions_menu.h"
#include "app/gui/features/regions/regions_overlay.h"
#include "app/gui/features/regions/regions_panel.h"
#include "app/gui/features/shell.h"

#include <QDockWidget>

namespace hololoupe {

void installRegions(Shell& shell, const RegionsContext& context) {
    auto* menu = new RegionsMenu(context, shell.owner());
    auto* panel = new RegionsPanel(context, menu->measureFilmAction());
    QDockWidget* dock = shell.addDock("measureDock", QObject::tr("Measure"), panel);
    shell.addMenu(menu);
    shell.stage().addOverlay(new RegionsOverlay(context, shell.owner()));
    for (const bool drawsLines : {false, true}) {
        auto* tool = new RegionTool(context, drawsLines, shell.owner());
        menu->addShapesOf(*tool, drawsLines ? QList<QAction*>() : shell.cropActions());
        QObject::connect(tool, &RegionTool::shapeChosen, shell.addTool(tool, dock), &QAction::trigger);
    }
    QObject::connect(panel, &RegionsPanel::renameWanted, menu, &RegionsMenu::rename);
    QObject::connect(menu, &RegionsMenu::producedResults, dock, [&shell, dock] { shell.revealDock(dock); });
}

} // namespace hololoupe
