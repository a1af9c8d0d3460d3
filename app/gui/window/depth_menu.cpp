#include "app/gui/window/depth_menu.h"

#include "app/gui/canvas/stage.h"
#include "app/gui/panels/depth_bar.h"
#include "app/gui/window/actions.h"

namespace hololoupe {
namespace {

Region regionInView(Stage& stage, const Document& document) {
    const Mapping mapping = stage.viewport().mapping();
    const QRectF canvas = stage.canvas().rect();
    const QPointF from = mapping.toImage(canvas.topLeft()), to = mapping.toImage(canvas.bottomRight());
    return regionBetween({from.x(), from.y()}, {to.x(), to.y()})
        .intersected(pictureRegionOf(document.recipe(), View::Modulus, document.size()));
}

} // namespace

DepthMenu::DepthMenu(Workbench& bench, Stage& stage, DepthBar& bar, QWidget* window)
    : QMenu(tr("&Depth"), window) {
    addCommand(*this, {"autofocus", tr("&Focus on the Region, or on All in View"), tr("A")},
               [&bench, &stage] {
                   bench.autofocus.focusOn(
                       bench.viewState.marks().region.value_or(regionInView(stage, bench.document)));
               });
    addCommand(*this, {"deeper", tr("Step &Deeper"), tr("PgUp")}, [&bar] { bar.step(1); });
    addCommand(*this, {"nearer", tr("Step &Nearer"), tr("PgDown")}, [&bar] { bar.step(-1); });
    addCommand(*this, {"resetRange", tr("&Reset the Range to Suit the Optics")},
               [&bench] { bench.document.setDepthRange(std::nullopt); });
}

} // namespace hololoupe
