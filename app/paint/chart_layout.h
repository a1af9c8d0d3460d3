#pragma once

#include "app/paint/chart.h"

#include <QPainter>

namespace hololoupe {

/// Places a chart in a box, and draws it. All its sizes follow the font.
class ChartLayout {
public:
    struct Colours {
        QColor data, grid, ticks, text;
    };

    /// It refers to the chart for as long as it lives.
    ChartLayout(const Chart& chart, const QRectF& box, const QFont& font);

    /// The part of the box that the range covers.
    QRectF area() const { return area_; }
    QPointF placeOf(QPointF values) const;
    QPointF valuesAt(QPointF place) const;

    void draw(QPainter& painter, const Colours& colours) const;
    /// Draws further dots or bars.
    void drawMarks(QPainter& painter, const QPolygonF& points, const QColor& colour) const;

private:
    std::vector<double> ticksUp() const;
    /// The place of each series' entry, from the top left of the legend.
    std::vector<QPointF> legendPlaces() const;
    void drawAxes(QPainter& painter, const Colours& colours) const;
    void drawLegend(QPainter& painter, const Colours& colours) const;
    void drawLine(QPainter& painter, const QPolygonF& points, QColor colour) const;

    const Chart& chart_;
    QFontMetricsF metrics_;
    double line_;
    QRectF box_, area_;
};

} // namespace hololoupe
