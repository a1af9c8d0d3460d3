#include "app/paint/drawing.h"

#include <QPainterPath>

namespace hololoupe {
namespace {

QSizeF sizeOfTag(const QPainter& painter, const QString& text) {
    const QFontMetricsF metrics(painter.font());
    return metrics.size(0, text) + QSizeF(0.7, 0.2) * metrics.height();
}

} // namespace

void strokeOutlined(QPainter& painter, const QPainterPath& path, const QPen& pen) {
    const double edge = std::max(2.0, 0.8 * pen.widthF());
    painter.strokePath(path, QPen(QColor(0, 0, 0, pen.color().alpha() / 2), pen.widthF() + edge,
                                  Qt::SolidLine, pen.capStyle(), pen.joinStyle()));
    painter.strokePath(path, pen);
}

void drawHandle(QPainter& painter, QPointF position) {
    painter.setPen(QColor(0, 0, 0, 180));
    painter.setBrush(markColour);
    painter.drawEllipse(position, 3.5, 3.5);
}

void drawNumber(QPainter& painter, const QRectF& box, int number, const QColor& colour) {
    const QPointF place = box.topRight() + QPointF(-0.12 * box.width(), 0.12 * box.height()) + QPointF(2, -2);
    painter.setPen(QColor(0, 0, 0, 200));
    for (const QPointF shift : {QPointF(1, 1), QPointF(-1, 1), QPointF(1, -1), QPointF(-1, -1)})
        painter.drawText(place + shift, QString::number(number));
    painter.setPen(colour);
    painter.drawText(place, QString::number(number));
}

QRectF drawTag(QPainter& painter, QPointF anchor, Qt::Alignment touching, const QString& text,
               const QColor& colour) {
    const QSizeF size = sizeOfTag(painter, text);
    const double across = touching & Qt::AlignLeft ? 0 : touching & Qt::AlignRight ? 1 : 0.5;
    const double down = touching & Qt::AlignTop ? 0 : touching & Qt::AlignBottom ? 1 : 0.5;
    const QRectF tag(anchor - QPointF(across * size.width(), down * size.height()), size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 160));
    painter.drawRoundedRect(tag, size.height() / 5, size.height() / 5);
    painter.setPen(colour);
    painter.drawText(tag, Qt::AlignCenter, text);
    return tag;
}

void drawLabel(QPainter& painter, const QRectF& shape, const QRectF& room, const QString& text,
               const QColor& colour) {
    const QSizeF size = sizeOfTag(painter, text);
    const double gap = size.height() / 6, above = shape.top() - gap - size.height();
    const QPointF corner(
        std::max(room.left(), std::min(shape.center().x() - size.width() / 2, room.right() - size.width())),
        above >= room.top() ? above : std::min(shape.bottom() + gap, room.bottom() - size.height()));
    drawTag(painter, corner, Qt::AlignLeft | Qt::AlignTop, text, colour.lighter(130));
}

} // namespace hololoupe
