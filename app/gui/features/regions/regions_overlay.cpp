#include "app/gui/features/regions/regions_overlay.h"

#include "app/gui/features/regions/handles.h"
#include "app/gui/state/qt_text.h"
#include "app/paint/drawing.h"
#include "core/export/marks.h"

namespace hololoupe {
namespace {

QString sizeTextOf(const Roi& region, const Optics& optics, const PlaneScale& scale) {
    const auto textOf = [](double pixels, double pitch) {
        return pitch > 0 ? lengthText(pixels * pitch) : RegionsOverlay::tr("%1 px").arg(pixels, 0, 'g', 4);
    };
    if (region.isLine())
        return textOf(lengthOfLine(region, scale.pitch() == scale.pitchY() ? Optics() : optics),
                      scale.pitch());
    return textOf(region.bounds().width, scale.pitch()) + " × " +
           textOf(region.bounds().height, scale.pitchY());
}

} // namespace

double lengthOfLine(const Roi& line, const Optics& optics) {
    double length = 0;
    for (std::size_t end = 1; end < line.points.size(); ++end)
        length += std::hypot(line.points[end].x - line.points[end - 1].x,
                             optics.pixelAspect() * (line.points[end].y - line.points[end - 1].y));
    return length;
}

RegionsOverlay::RegionsOverlay(const RegionsContext& context, QObject* parent)
    : Overlay(parent), context_(context) {
    connect(&context.viewState, &ViewState::marksChanged, this, &Overlay::changed);
    connect(&context.document, &ObservedDocument::changed, this, &Overlay::changed);
}

void RegionsOverlay::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (!showsPlaces(backdrop.view) || !context_.viewState.guides().regions)
        return;
    const Recipe& recipe = context_.document.recipe();
    for (std::size_t index = 0; index < recipe.regions.size(); ++index) {
        const Roi& region = recipe.regions[index];
        const QPainterPath path = (region.isLine() ? openPathOf : pathOf)(region.outline(), backdrop.mapping);
        const QRectF box = path.controlPointRect().adjusted(-2, -2, 2, 2);
        if (!box.intersects(backdrop.bounds))
            continue;
        const bool isSelected = context_.viewState.marks().holdsRegion(index);
        const QColor colour(colourOfRegion(index));
        strokeOutlined(painter, path, QPen(colour, isSelected ? 2 : 1.2));
        QString label = QString::fromStdString(region.name);
        if (isSelected) {
            label += ", " +
                     sizeTextOf(region, recipe.optics, context_.renderer.rendering().scaleOf(backdrop.view));
            for (const Point handle : handlesOf(region))
                drawHandle(painter, backdrop.mapping.toWidget(toQt(handle)));
        }
        // The box of a slanted line is mostly empty, so its label goes to its upper end.
        const QPointF top = backdrop.mapping.toWidget(toQt(std::ranges::min(region.points, {}, &Point::y)));
        if (!region.isLine() || backdrop.bounds.contains(top))
            drawLabel(painter, region.isLine() ? QRectF(top, top).adjusted(-4, -4, 4, 4) : box,
                      backdrop.bounds, label, colour);
    }
}

} // namespace hololoupe
