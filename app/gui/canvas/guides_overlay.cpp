#include "app/gui/canvas/guides_overlay.h"

#include "app/gui/state/qt_text.h"
#include "app/paint/drawing.h"
#include "app/paint/legend.h"

#include <QPainterPath>

namespace hololoupe {

GuidesOverlay::GuidesOverlay(const CanvasContext& context, QObject* parent)
    : Overlay(parent), context_(context) {
    connect(&context.viewState, &ViewState::marksChanged, this, &Overlay::changed);
    connect(&context.document, &ObservedDocument::changed, this, &Overlay::changed);
}

void GuidesOverlay::paint(QPainter& painter, const Backdrop& backdrop) const {

    const Guides& guides = context_.viewState.guides();
    const double pitch = context_.renderer.rendering().scaleOf(backdrop.view).pitch();
    // On the picture where that has room for them, so that they read as its own.
    const QRectF visible = backdrop.picture & backdrop.bounds;
    const QRectF frame = visible.width() > 340 && visible.height() > 120 ? visible : backdrop.bounds;
    if (showsPlaces(backdrop.view)) {
        if (backdrop.view == View::Phase || isUnwrapped(backdrop.view))
            paintBackgroundRegions(painter, backdrop.mapping);
        if (guides.scaleBar && pitch > 0)
            drawScaleBar(painter, frame, pitch / backdrop.mapping.scale);
    }
    if (guides.colourBar)
        drawColourBar(painter, frame, backdrop.look, backdrop.view);
    if (!backdrop.caption.isEmpty())
        drawTag(painter, frame.topLeft() + QPointF(8, 8), Qt::AlignLeft | Qt::AlignTop, backdrop.caption);
}

void GuidesOverlay::paintBackgroundRegions(QPainter& painter, const Mapping& mapping) const {
    const Flattening& flattening = context_.document.recipe().flattening;
    if (!flattening.order)
        return;
    QPainterPath path;
    for (const Region& region : flattening.regions)
        path.addRect(mapping.toWidget(region));
    strokeOutlined(painter, path, QPen(Qt::white, 1, Qt::DashLine));
}

} // namespace hololoupe
