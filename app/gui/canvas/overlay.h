#pragma once

#include "app/gui/canvas/viewport.h"
#include "core/recipe/look.h"
#include "core/recipe/recipe.h"

#include <QPainter>
#include <QPainterPath>

namespace hololoupe {

/// What an overlay is drawn over.
struct Backdrop {
    Mapping mapping;
    QRectF bounds; ///< Of the canvas.
    QRectF picture;
    View view;
    Look look;
    QString caption; ///< Tells panes apart.
};

/// Something drawn over the picture.
class Overlay : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;
    virtual void paint(QPainter& painter, const Backdrop& backdrop) const = 0;

signals:
    void changed();
};

inline QPointF toQt(Point point) {
    return {point.x, point.y};
}

inline QPainterPath openPathOf(const std::vector<Point>& outline, const Mapping& mapping) {
    QPolygonF corners;
    for (const Point corner : outline)
        corners << mapping.toWidget(toQt(corner));
    QPainterPath path;
    path.addPolygon(corners);
    return path;
}

inline QPainterPath pathOf(const Outline& outline, const Mapping& mapping) {
    QPainterPath path = openPathOf(outline, mapping);
    path.closeSubpath();
    return path;
}

} // namespace hololoupe
