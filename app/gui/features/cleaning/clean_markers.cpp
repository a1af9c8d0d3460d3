#include "app/gui/features/cleaning/clean_markers.h"

#include "app/paint/drawing.h"

#include <QPainterPath>

namespace hololoupe {
namespace {

void drawArrowHead(QPainter& painter, QPointF middle, Level level, const QColor& colour) {
    const double up = level == Level::Deeper ? -3.5 : 3.5;
    painter.setPen(QColor(0, 0, 0, colour.alpha() / 2));
    painter.setBrush(colour);
    painter.drawPolygon(
        QPolygonF({middle + QPointF(0, up), middle + QPointF(-4.5, -up), middle + QPointF(4.5, -up)}));
}

} // namespace

QPainterPath outlineOf(const Clean& clean, const Mapping& mapping) {
    if (!clean.outline.empty())
        return pathOf(clean.outline, mapping);
    const double radius = (clean.findsOutline ? 6 : clean.radius) * mapping.scale;
    const QPointF centre = mapping.toWidget(toQt(clean.centre));
    QPainterPath path;
    if (clean.stroke.empty()) {
        path.addEllipse(centre, radius, radius);
        return path;
    }
    path.moveTo(centre);
    for (const Point& point : clean.stroke)
        path.lineTo(mapping.toWidget(toQt(point)));
    return QPainterPathStroker(QPen(Qt::black, 2 * radius, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin))
        .createStroke(path)
        .simplified();
}

std::optional<Grip> gripAt(const CleaningContext& context, const Pointer& pointer) {
    if (!context.viewState.guides().cleanMarkers)
        return std::nullopt;
    const std::vector<Clean>& cleans = context.document.recipe().cleans;
    std::optional<Grip> grip;
    for (std::size_t index = 0; index < cleans.size(); ++index) {
        const Clean& clean = cleans[index];
        if (clean.frame.value_or(context.document.frame()) != context.document.frame())
            continue;
        const double distance = clean.distanceTo(pointer.point());
        const double radius = clean.findsOutline      ? 6
                              : clean.outline.empty() ? clean.radius
                                                      : std::min(clean.radius, 3.0);
        const bool atRim = clean.outline.empty() && !clean.findsOutline && distance > radius * 0.6 &&
                           pointer.isNear(distance - radius);
        if ((atRim || distance < radius) && (clean.enabled || context.viewState.marks().holdsClean(index)) &&
            (!grip || !context.viewState.marks().holdsClean(grip->index)))
            grip = Grip{index, atRim};
    }
    return grip;
}

Level levelOf(const Clean& clean, const Recipe& recipe) {
    if (!recipe.optics.canPropagate() || recipe.optics.ringReachIn(recipe.z, clean.z, 0.6) < clean.extent())
        return Level::InPlane;
    return clean.z > recipe.z ? Level::Deeper : Level::Nearer;
}

CleanMarkers::CleanMarkers(const CleaningContext& context, QObject* parent)
    : Overlay(parent), context_(context) {
    connect(&context.viewState, &ViewState::marksChanged, this, &Overlay::changed);
    connect(&context.document, &ObservedDocument::changed, this, &Overlay::changed);
}

void CleanMarkers::paint(QPainter& painter, const Backdrop& backdrop) const {
    if (!showsPlaces(backdrop.view) || !context_.viewState.guides().cleanMarkers)
        return;
    const Recipe& recipe = context_.document.recipe();
    const std::vector<int> numbers = layerNumbersOf(recipe.cleans);
    for (std::size_t index = 0; index < recipe.cleans.size(); ++index) {
        const Clean& clean = recipe.cleans[index];
        if (clean.frame.value_or(context_.document.frame()) != context_.document.frame())
            continue;
        const QPainterPath outline = outlineOf(clean, backdrop.mapping);
        const QRectF box = outline.controlPointRect();
        if (!box.intersects(backdrop.bounds))
            continue;
        const bool isSelected = context_.viewState.marks().holdsClean(index);
        const Level level = levelOf(clean, recipe);
        QColor colour = isSelected      ? markColour
                        : clean.enabled ? QColor(90, 210, 255)
                                        : QColor(200, 200, 200);
        colour.setAlpha(clean.enabled ? 230 : 130);
        strokeOutlined(painter, outline,
                       QPen(colour, 1.2, level == Level::InPlane ? Qt::SolidLine : Qt::DashLine));
        drawNumber(painter, box, numbers[index], colour);
        if (level != Level::InPlane)
            drawArrowHead(painter,
                          {box.center().x(), level == Level::Deeper ? box.top() - 7 : box.bottom() + 7},
                          level, colour);
    }
}

} // namespace hololoupe
