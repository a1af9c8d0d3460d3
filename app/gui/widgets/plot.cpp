#include "app/gui/widgets/plot.h"

#include "app/gui/widgets/drawing.h"
#include "app/paint/legend.h"

#include <QMouseEvent>

namespace hololoupe {
namespace {

std::vector<double> ticksBetween(double low, double high, double most) {
    const double step = roundBelow(2.5 * (high - low) / std::max(most, 2.5));
    std::vector<double> ticks;
    for (double count = std::ceil(low / step); count * step <= high && ticks.size() < 50; ++count)
        ticks.push_back(count * step + 0.0);
    return ticks;
}

} // namespace

QRectF rangeAround(const QPolygonF& points) {
    const QRectF box = points.boundingRect();
    const double room = box.height() > 0 ? 0.06 * box.height() : std::max(std::abs(box.top()) / 2, 1e-9);
    return box.adjusted(0, -room, box.width() > 0 ? 0 : 1, room);
}

Plot::Plot(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
}

void Plot::setCurve(Curve curve) {
    curve_ = std::move(curve);
    update();
}

void Plot::setMarkers(std::vector<double> markers) {
    markers_ = std::move(markers);
    update();
}

QRectF Plot::area() const {
    const double line = fontMetrics().height();
    return hasAxes() ? QRectF(rect()).adjusted(3.6 * line, 4, -8, -line - 4) : QRectF(contentsRect());
}

QPointF Plot::toWidget(QPointF point) const {
    const QRectF& range = curve_.range;
    return {area().left() + (point.x() - range.left()) / range.width() * area().width(),
            area().bottom() - (point.y() - range.top()) / range.height() * area().height()};
}

double Plot::xAt(double position) const {
    return curve_.range.left() + (position - area().left()) / area().width() * curve_.range.width();
}

void Plot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(area(), palette().base());
    if (curve_.points.isEmpty() || !curve_.range.isValid()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        return painter.drawText(area(), Qt::AlignCenter, placeholder_);
    }
    if (hasAxes())
        paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(area());
    if (curve_.style == Style::Line) {
        paintLine(painter);
    } else {
        paintMarks(painter, curve_.points, palette().color(QPalette::Active, QPalette::Link));
        paintMarks(painter, curve_.selected, markColour);
    }
    if (box_)
        painter.fillRect(box_->normalized(),
                         QColor(markColour.red(), markColour.green(), markColour.blue(), 50));
    painter.setClipping(false);
    for (const double marker : markers_) {
        const double x = toWidget({marker, 0}).x();
        painter.setPen(QPen(markColour, 1.5));
        painter.drawLine(QLineF(x, area().top(), x, area().bottom()));
        drawHandle(painter, {x, area().top() + 4});
    }
    if (hasAxes() && hovered_ && curve_.style == Style::Line)
        paintReadout(painter);
}

void Plot::paintLine(QPainter& painter) const {
    QPolygonF line;
    for (const QPointF& point : curve_.points)
        line << toWidget(point);
    QColor colour = palette().color(QPalette::Active, QPalette::Link);
    painter.setPen(QPen(colour, 1));
    painter.drawPolyline(line);
    if (!hasAxes()) {
        colour.setAlpha(70);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        line << QPointF(line.back().x(), area().bottom()) << QPointF(line.front().x(), area().bottom());
        painter.drawPolygon(line);
    }
}

void Plot::paintMarks(QPainter& painter, const QPolygonF& points, const QColor& colour) const {
    const double barWidth = area().width() / static_cast<double>(curve_.points.size()) - 1;
    painter.setPen(QPen(colour, 5, Qt::SolidLine, Qt::RoundCap));
    for (const QPointF& point : points) {
        const QPointF place = toWidget(point);
        if (curve_.style == Style::Dots)
            painter.drawPoint(place);
        else
            painter.fillRect(
                QRectF(place.x() - barWidth / 2, place.y(), barWidth, area().bottom() - place.y()), colour);
    }
}

void Plot::paintAxes(QPainter& painter) const {
    const QRectF box = area(), range = curve_.range;
    const double line = fontMetrics().height(), titleWidth = fontMetrics().horizontalAdvance(curve_.xTitle);
    const auto drawTick = [&](const QLineF& rule, const QRectF& label, Qt::Alignment alignment,
                              const QString& text) {
        painter.setPen(palette().color(QPalette::Mid));
        painter.drawLine(rule);
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(label, alignment | Qt::TextDontClip, text);
    };
    for (const double tick : ticksBetween(range.top(), range.bottom(), box.height() / line / 1.2)) {
        const double y = toWidget({0, tick}).y();
        drawTick({box.left(), y, box.right(), y}, {0, y, box.left() - 5, 0},
                 Qt::AlignRight | Qt::AlignVCenter, QString::number(tick, 'g', 5));
    }
    for (const double tick : ticksBetween(range.left(), range.right(), box.width() / line / 2.5)) {
        const double x = toWidget({tick, 0}).x();
        const bool hasRoom = x < box.right() - titleWidth - 1.5 * line;
        drawTick({x, box.top(), x, box.bottom()}, {x, box.bottom() + 2, 0, line}, Qt::AlignHCenter,
                 hasRoom ? QString::number(tick, 'g', 5) : "");
    }
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(QRectF(box.left(), box.bottom() + 2, box.width(), line), Qt::AlignRight, curve_.xTitle);
    painter.drawText(box.adjusted(6, 2, 0, 0), Qt::AlignLeft | Qt::AlignTop, curve_.yTitle);
}

void Plot::paintReadout(QPainter& painter) const {
    const QPointF nearest = *std::ranges::min_element(
        curve_.points, {}, [&](QPointF point) { return std::abs(point.x() - hovered_.value_or(0)); });
    drawHandle(painter, toWidget(nearest));
    drawTag(painter, area().topRight() + QPointF(-4, 4), Qt::AlignRight | Qt::AlignTop,
            QString("%1, %2").arg(nearest.x(), 0, 'g', 4).arg(nearest.y(), 0, 'g', 5));
}

void Plot::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && curve_.style != Style::Line)
        box_ = QRectF(event->position(), event->position());
    if (event->button() == Qt::LeftButton && !curve_.points.isEmpty())
        emit picked(xAt(event->position().x()), true);
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    hovered_ = xAt(event->position().x());
    if (box_)
        box_->setBottomRight(event->position());
    if (event->buttons() & Qt::LeftButton && !curve_.points.isEmpty())
        emit picked(*hovered_, false);
    update();
}

void Plot::mouseReleaseEvent(QMouseEvent*) {
    emit dropped();
    if (!box_ || !curve_.range.isValid())
        return;
    // A click takes the dots within a few pixels of it.
    const double reach = curve_.style == Style::Dots ? 4 : 0.01;
    const QRectF box = box_->normalized().adjusted(-reach, -reach, reach, reach);
    const auto yAt = [&](double position) {
        return curve_.range.top() + (area().bottom() - position) / area().height() * curve_.range.height();
    };
    box_.reset();
    update();
    emit boxed(
        QRectF(QPointF(xAt(box.left()), yAt(box.bottom())), QPointF(xAt(box.right()), yAt(box.top()))));
}

void Plot::leaveEvent(QEvent*) {
    hovered_.reset();
    update();
}

} // namespace hololoupe
