#include "app/gui/features/cleaning/feature.h"

#include "app/gui/features/cleaning/clean_markers.h"
#include "app/gui/features/cleaning/clean_tool.h"
#include "app/gui/features/cleaning/cleans_menu.h"
#include "app/gui/features/cleaning/cleans_section.h"
#include "app/gui/features/cleaning/mend_tool.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installCleaning(Shell& shell, const CleaningContext& context) {
    auto* menu = new CleansMenu(context, shell.stage().viewport(), shell.owner());
    shell.addMenu(menu);
    shell.addSection(new CleansSection(context, *menu));
    shell.addTool(new CleanTool(context, shell.owner()));
    QAction* mend = shell.addTool(new MendTool(context, shell.owner()));
    QObject::connect(&context.document, &ObservedDocument::changed, mend, [mend, &context] {
        mend->setVisible(mend->isChecked() || !context.document.recipe().cleans.empty());
    });
    shell.stage().addOverlay(new CleanMarkers(context, shell.owner()));
    QObject::connect(&shell.stage(), &Stage::menuWanted, menu, &CleansMenu::popUpOn);
}

} // namespace hololoupe
