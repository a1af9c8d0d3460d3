#include "app/gui/canvas/guides_overlay.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/drawing.h"
#include "app/paint/legend.h"

#include <QPainterPath>

namespace hololoupe {

GuidesOverlay::GuidesOverlay(const CanvasContext& context, QObject* parent)
    : Overlay(parent), context_(context) {
    connect(&context.viewState, &ViewState::marksChanged, this, &Overlay::changed);
    connect(&context.document, &ObservedDocument::changed, this, &Overlay::changed);
}

void GuidesOverlay::paint(QPainter& painter, const Backdrop& backdrop) const {
    const Marks& marks = context_.viewState.marks();
    const Guides& guides = context_.viewState.guides();
    const PlaneScale scale = context_.renderer.rendering().scaleOf(backdrop.view);
    const double pitch = scale.pitch();
    // On the picture where that has room for them, so that they read as its own.
    const QRectF visible = backdrop.picture & backdrop.bounds;
    const QRectF frame = visible.width() > 340 && visible.height() > 120 ? visible : backdrop.bounds;
    if (showsPlaces(backdrop.view)) {
        if (backdrop.view == View::Phase || isUnwrapped(backdrop.view))
            paintBackgroundRegions(painter, backdrop.mapping);
        if (marks.region)
            paintRegion(painter, backdrop.mapping, *marks.region, scale);
        if (marks.line)
            paintLine(painter, backdrop.mapping, *marks.line, scale);
        if (guides.scaleBar && pitch > 0)
            drawScaleBar(painter, frame, pitch / backdrop.mapping.scale);
    }
    if (guides.colourBar)
        drawColourBar(painter, frame, backdrop.look, backdrop.view);
    if (!backdrop.caption.isEmpty())
        drawTag(painter, frame.topLeft() + QPointF(8, 8), Qt::AlignLeft | Qt::AlignTop, backdrop.caption);
}

void GuidesOverlay::paintLine(QPainter& painter, const Mapping& mapping, const Line& line,
                              const PlaneScale& scale) {
    const QPointF from = mapping.toWidget(toQt(line.from)), to = mapping.toWidget(toQt(line.to));
    QPainterPath path(from);
    path.lineTo(to);
    strokeOutlined(painter, path, QPen(markColour, 1.5));
    drawHandle(painter, from);
    drawHandle(painter, to);
    const double aspect = scale.pitch() > 0 ? scale.pitchY() / scale.pitch() : 1;
    const bool runsRight = to.x() >= from.x();
    drawTag(painter, to + QPointF(runsRight ? 10 : -10, 0), runsRight ? Qt::AlignLeft : Qt::AlignRight,
            describe(std::hypot(line.to.x - line.from.x, aspect * (line.to.y - line.from.y)), scale.pitch()));
}

void GuidesOverlay::paintRegion(QPainter& painter, const Mapping& mapping, Region region,
                                const PlaneScale& scale) {
    const QRectF box = mapping.toWidget(region);
    QPainterPath path;
    path.addRect(box);
    strokeOutlined(painter, path, QPen(markColour, 1.5));
    for (const QPointF corner : {box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()})
        drawHandle(painter, corner);
    drawTag(painter, {box.center().x(), box.bottom() + 6}, Qt::AlignTop,
            describe(region.width, scale.pitch()) + " × " + describe(region.height, scale.pitchY()));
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

QString GuidesOverlay::describe(double pixels, double pitch) {
    return pitch > 0 ? lengthText(pixels * pitch) : tr("%1 px").arg(pixels, 0, 'g', 4);
}

} // namespace hololoupe
