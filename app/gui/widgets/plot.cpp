#include "app/gui/widgets/plot.h"

#include "app/gui/widgets/icons.h"
#include "app/paint/drawing.h"

#include <QAction>
#include <QMouseEvent>
#include <QPainter>
#include <QToolButton>

namespace hololoupe {

Plot::Plot(QWidget* parent)
    : QWidget(parent), export_(new QAction(themedIcon("export"), tr("Export the Plot…"), this)),
      exportButton_(new QToolButton(this)) {
    setMouseTracking(true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(export_);
    exportButton_->setDefaultAction(export_);
    exportButton_->setCursor(Qt::ArrowCursor);
    exportButton_->adjustSize();
    setChart({});
}

void Plot::setChart(Chart chart, QPolygonF selected) {
    chart_ = std::move(chart);
    selected_ = std::move(selected);
    export_->setEnabled(!chart_.isEmpty());
    exportButton_->setVisible(!chart_.isEmpty() && hasAxes());
    update();
}

void Plot::setMarkers(std::vector<double> markers) {
    markers_ = std::move(markers);
    update();
}

void Plot::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    if (chart_.isEmpty()) {
        painter.fillRect(contentsRect(), palette().base());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        return painter.drawText(contentsRect(), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
    const ChartLayout layout = chartLayout();
    const QRectF area = layout.area();
    painter.fillRect(area, palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    layout.draw(painter, {palette().color(QPalette::Active, QPalette::Link), palette().color(QPalette::Mid),
                          palette().color(QPalette::PlaceholderText), palette().color(QPalette::WindowText)});
    layout.drawMarks(painter, selected_, markColour);
    if (box_)
        painter.fillRect(box_->normalized() & area,
                         QColor(markColour.red(), markColour.green(), markColour.blue(), 50));
    for (const double marker : markers_) {
        const double x = layout.placeOf({marker, 0}).x();
        painter.setPen(QPen(markColour, 1.5));
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
        drawHandle(painter, {x, area.top() + 4});
    }
    if (hasAxes() && hovered_ && chart_.style == Chart::Style::Line)
        paintReadout(painter, *hovered_);
}

void Plot::paintReadout(QPainter& painter, QPointF mouse) const {
    const ChartLayout layout = chartLayout();
    QPointF nearest;
    double least = HUGE_VAL;
    for (const Chart::Series& series : chart_.series) {
        for (const QPointF point : series.points) {
            // The height only decides between the series.
            const QPointF gap = layout.placeOf(point) - mouse;
            if (const double away = std::abs(gap.x()) + 1e-3 * std::abs(gap.y()); away < least) {
                least = away;
                nearest = point;
            }
        }
    }
    drawHandle(painter, layout.placeOf(nearest));
    drawTag(painter, layout.area().topLeft() + QPointF(4, 4), Qt::AlignLeft | Qt::AlignTop,
            QString("%1, %2").arg(nearest.x(), 0, 'g', 4).arg(nearest.y(), 0, 'g', 5));
}

void Plot::resizeEvent(QResizeEvent*) {
    exportButton_->move(0, height() - exportButton_->height());
}

void Plot::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || chart_.isEmpty())
        return;
    if (chart_.style != Chart::Style::Line)
        box_ = QRectF(event->position(), event->position());
    emit picked(chartLayout().valuesAt(event->position()).x(), true);
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    hovered_ = event->position();
    if (box_)
        box_->setBottomRight(event->position());
    if (event->buttons() & Qt::LeftButton && !chart_.isEmpty())
        emit picked(chartLayout().valuesAt(event->position()).x(), false);
    update();
}

void Plot::mouseReleaseEvent(QMouseEvent*) {
    emit dropped();
    const std::optional<QRectF> dragged = std::exchange(box_, std::nullopt);
    if (!dragged || chart_.isEmpty())
        return;
    // A click takes the dots within a few pixels of it.
    const double reach = chart_.style == Chart::Style::Dots ? 4 : 0.01;
    const QRectF box = dragged->normalized().adjusted(-reach, -reach, reach, reach);
    update();
    emit boxed(QRectF(chartLayout().valuesAt(box.bottomLeft()), chartLayout().valuesAt(box.topRight())));
}

void Plot::leaveEvent(QEvent*) {
    hovered_.reset();
    update();
}

} // namespace hololoupe
