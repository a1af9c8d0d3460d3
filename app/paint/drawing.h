// Marks that stay readable on any picture or plot.
#pragma once

#include <QPainter>

namespace hololoupe {

/// The colour of measurements and of what is selected.
inline constexpr QColor markColour(255, 196, 64);

/// Draws a line with a dark edge, which shows on any picture.
void strokeOutlined(QPainter& painter, const QPainterPath& path, const QPen& pen);

/// A dot that shows where a shape can be dragged.
void drawHandle(QPainter& painter, QPointF position);

/// Writes an object's number beside the top right corner of its box.
void drawNumber(QPainter& painter, const QRectF& box, int number, const QColor& colour);

/// Draws text on a dark tag that touches `anchor` with the side or corner named.
QRectF drawTag(QPainter& painter, QPointF anchor, Qt::Alignment touching, const QString& text,
               const QColor& colour = Qt::white);

/// Names a shape by a tag above it, or below it where there is no room.
void drawLabel(QPainter& painter, const QRectF& shape, const QRectF& room, const QString& text,
               const QColor& colour);

} // namespace hololoupe
