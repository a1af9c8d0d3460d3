#include "app/gui/features/focus/feature.h"

#include "app/gui/features/focus/depth_bar.h"
#include "app/gui/features/focus/depth_menu.h"
#include "app/gui/features/focus/focus_tool.h"
#include "app/gui/features/shell.h"

namespace hololoupe {

void installFocus(Shell& shell, const FocusContext& context) {
    Stage& stage = shell.stage();
    auto* bar = new DepthBar(context);
    shell.addBar(bar);
    shell.addMenu(new DepthMenu(context, stage, *bar, shell.owner()));
    shell.addTool(new FocusTool(context, shell.owner()));
    QObject::connect(&stage, &Stage::depthScrolled, bar, &DepthBar::step);
    QObject::connect(&stage, &Stage::doubleClicked, &context.autofocus,
                     qOverload<Point>(&Autofocus::focusOn));
}

} // namespace hololoupe
