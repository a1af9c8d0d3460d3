#include "app/gui/widgets/drawing.h"

#include <QPainterPath>

namespace hololoupe {

void strokeOutlined(QPainter& painter, const QPainterPath& path, const QPen& pen) {
    painter.strokePath(path, QPen(QColor(0, 0, 0, pen.color().alpha() / 2), pen.widthF() + 2));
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

QRectF drawTag(QPainter& painter, QPointF anchor, Qt::Alignment touching, const QString& text) {
    const QSizeF size = QFontMetricsF(painter.font()).size(0, text) + QSizeF(12, 4);
    const double across = touching & Qt::AlignLeft ? 0 : touching & Qt::AlignRight ? 1 : 0.5;
    const double down = touching & Qt::AlignTop ? 0 : touching & Qt::AlignBottom ? 1 : 0.5;
    const QRectF tag(anchor - QPointF(across * size.width(), down * size.height()), size);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 160));
    painter.drawRoundedRect(tag, 4, 4);
    painter.setPen(Qt::white);
    painter.drawText(tag, Qt::AlignCenter, text);
    return tag;
}

} // namespace hololoupe
