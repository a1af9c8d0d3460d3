#pragma once

#include "core/export/figure.h"

#include <QPainter>

namespace hololoupe {

/// Places a figure's panels on a sheet, and draws them.
class FigureLayout {
public:
    /// It refers to the panels for as long as it lives.
    FigureLayout(const std::vector<Panel>& panels, const Page& page);

    QSize size() const;
    void draw(QPainter& painter) const;

private:
    QRectF boxOf(std::size_t panel) const;
    void drawMark(QPainter& painter, const Mark& mark, QPointF origin, const QRectF& box) const;

    const std::vector<Panel>& panels_;
    double zoom_; ///< Dots for each of a picture's pixels.
    int fontPixels_, gap_;
};

} // namespace hololoupe
