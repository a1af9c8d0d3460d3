#include "app/gui/features/focus/depth_menu.h"

#include "app/gui/canvas/stage.h"
#include "app/gui/features/focus/depth_bar.h"
#include "app/gui/widgets/actions.h"

namespace hololoupe {
namespace {

Region regionInView(Stage& stage, const ObservedDocument& document) {
    const Mapping mapping = stage.viewport().mapping();
    const QRectF canvas = stage.canvas().rect();
    const QPointF from = mapping.toImage(canvas.topLeft()), to = mapping.toImage(canvas.bottomRight());
    return regionBetween({from.x(), from.y()}, {to.x(), to.y()})
        .intersected(pictureRegionOf(document.recipe(), View::Modulus, document.size()));
}

} // namespace

DepthMenu::DepthMenu(const FocusContext& context, Stage& stage, DepthBar& bar, QWidget* window)
    : QMenu(tr("&Depth"), window) {
    addCommand(*this, {"autofocus", tr("&Focus on the Region, or on All in View"), tr("A")},
               [&context, &stage] {
                   context.autofocus.focusOn(
                       context.viewState.marks().region.value_or(regionInView(stage, context.document)));
               });
    addCommand(*this, {"deeper", tr("Step &Deeper"), tr("PgUp")}, [&bar] { bar.step(1); });
    addCommand(*this, {"nearer", tr("Step &Nearer"), tr("PgDown")}, [&bar] { bar.step(-1); });
    addCommand(*this, {"resetRange", tr("&Reset the Range to Suit the Optics")},
               [&context] { context.document.setDepthRange(std::nullopt); });
}

} // namespace hololoupe
