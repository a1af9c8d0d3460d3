#include "app/gui/features/focus/depth_menu.h"

#include "app/gui/canvas/stage.h"
#include "app/gui/features/focus/depth_bar.h"
#include "app/gui/widgets/actions.h"

namespace hololoupe {
DepthMenu::DepthMenu(const FocusContext& context, Stage& stage, DepthBar& bar, QWidget* window)
    : QMenu(tr("&Depth"), window) {
    addCommand(
        *this, {"autofocus", tr("&Focus on the Region, or on All in View"), tr("A")}, [&context, &stage] {
            context.autofocus.focusOn(context.editor.selectedBox().value_or(stage.viewport().regionInView()));
        });
    addCommand(*this, {"deeper", tr("Step &Deeper"), tr("PgUp")}, [&bar] { bar.step(1); });
    addCommand(*this, {"nearer", tr("Step &Nearer"), tr("PgDown")}, [&bar] { bar.step(-1); });
    addCommand(*this, {"resetRange", tr("&Reset the Range to Suit the Optics")},
               [&context] { context.document.setDepthRange(std::nullopt); });
}

} // namespace hololoupe
