#include "app/paint/figure_layout.h"

#include "app/paint/drawing.h"
#include "app/paint/legend.h"
#include "app/paint/page.h"
#include "core/base/image.h"

#include <QPainterPath>

namespace hololoupe {
namespace {

/// The whole factor that gives both bars room, short of making a long strip enormous.
int enlargementFor(Size size) {
    constexpr int leastWidth = 320, leastHeight = 120, longestSide = 8192;
    const int wanted = 1 + std::max((leastWidth - 1) / size.width, (leastHeight - 1) / size.height);
    return std::max(1, std::min(wanted, longestSide / std::max(size.width, size.height)));
}

/// Only a picture is smoothed as it shrinks. Vectors keep all its pixels for whoever zooms in.
void drawPicture(QPainter& painter, const QRectF& box, const Bitmap& picture) {
    const QImage image = toQImage(picture).convertToFormat(QImage::Format_RGB32);
    const bool shrinks = painter.device()->devType() == QInternal::Image && box.width() < image.width();
    painter.drawImage(
        box,
        shrinks ? image.scaled(box.size().toSize(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation) : image);
}

/// The parts of a line that lie in the box. Qt's SVG does not clip, so a mark would run into the next panel.
QPainterPath cutTo(const QPainterPath& path, const QRectF& box) {
    QPainterPath inside;
    for (const QPolygonF& line : path.toSubpathPolygons()) {
        for (qsizetype side = 0; side + 1 < line.size(); ++side) {
            const QLineF whole(line[side], line[side + 1]);
            double from = 0, to = 1;
            for (const auto& [start, step, low, high] :
                 {std::array{whole.x1(), whole.dx(), box.left(), box.right()},
                  std::array{whole.y1(), whole.dy(), box.top(), box.bottom()}}) {
                from = std::max(from, std::min((low - start) / step, (high - start) / step));
                to = std::min(to, std::max((low - start) / step, (high - start) / step));
            }
            if (from >= to)
                continue;
            if (inside.isEmpty() || inside.currentPosition() != whole.pointAt(from))
                inside.moveTo(whole.pointAt(from));
            inside.lineTo(whole.pointAt(to));
        }
    }
    return inside;
}

} // namespace

FigureLayout::FigureLayout(const std::vector<Panel>& panels, const Page& page) : panels_(panels) {
    const Size size = panels.front().picture.size;
    const int count = static_cast<int>(panels.size()), factor = enlargementFor(size);
    const bool isOnPaper = page.millimetres > 0;
    fontPixels_ = isOnPaper ? fontPixelsOf(page)
                            : std::max(12, std::min(size.width * factor / 40, size.height * factor / 12));
    gap_ = fontPixels_ / 2;
    zoom_ = isOnPaper ? 1.0 * (page.dots() - (count - 1) * gap_) / count / size.width : factor;
    checkedSize(std::llround(count * size.width * zoom_), std::max(std::llround(size.height * zoom_), 1LL));
}

QRectF FigureLayout::boxOf(std::size_t panel) const {
    const auto [width, height] = panels_.front().picture.size;
    return {static_cast<double>(panel) * (width * zoom_ + gap_), 0, width * zoom_,
            std::max(height * zoom_, 1.0)};
}

QSize FigureLayout::size() const {
    const QRectF last = boxOf(panels_.size() - 1);
    return {qRound(last.right()), qRound(last.bottom())};
}

void FigureLayout::draw(QPainter& painter) const {
    painter.setFont(figureFont(fontPixels_));
    for (std::size_t index = 0; index < panels_.size(); ++index) {
        const Panel& panel = panels_[index];
        const QRectF box = boxOf(index);
        drawPicture(painter, box, panel.picture);
        for (const Mark& mark : panel.marks)
            drawMark(painter, mark,
                     box.topLeft() + QPointF(0.5 - panel.corner.x, 0.5 - panel.corner.y) * zoom_, box);
        if (panel.pitch > 0)
            drawScaleBar(painter, box, panel.pitch / zoom_);
        if (panel.colourBar)
            drawColourBar(painter, box, *panel.colourBar, panel.view);
        const QRectF inner = box.adjusted(gap_, gap_, -gap_, 0);
        if (!panel.caption.empty())
            drawTag(painter, inner.topLeft(), Qt::AlignLeft | Qt::AlignTop,
                    QString::fromStdString(panel.caption));
        if (!panel.stamp.empty())
            drawTag(painter, inner.topRight(), Qt::AlignRight | Qt::AlignTop,
                    QString::fromStdString(panel.stamp));
    }
}

void FigureLayout::drawMark(QPainter& painter, const Mark& mark, QPointF origin, const QRectF& box) const {
    QPolygonF points;
    for (const auto [x, y] : mark.points)
        points << origin + QPointF(x, y) * zoom_;
    const QRectF bounds = points.boundingRect();
    if (!bounds.adjusted(0, 0, 1e-6, 1e-6).intersects(box))
        return;
    QPainterPath path;
    mark.shape == Mark::Shape::Ellipse ? path.addEllipse(bounds) : path.addPolygon(points);
    if (mark.shape == Mark::Shape::Area)
        path.closeSubpath();
    const QColor colour(mark.colour);
    strokeOutlined(painter, box.contains(bounds) ? path : cutTo(path, box),
                   QPen(colour, fontPixels_ / 8.0, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (!mark.label.empty())
        drawLabel(painter, bounds, box, QString::fromStdString(mark.label), colour);
}

} // namespace hololoupe
