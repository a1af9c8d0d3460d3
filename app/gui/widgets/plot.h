#pragma once

#include "app/paint/chart_layout.h"

#include <QWidget>

#include <optional>

class QToolButton;

namespace hololoupe {

/// Shows a chart. The same widget serves every plot in the window.
class Plot : public QWidget {
    Q_OBJECT
public:
    explicit Plot(QWidget* parent = nullptr);

    /// The selected dots or bars are drawn over the others, in the colour of marks.
    void setChart(Chart chart, QPolygonF selected = {});
    const Chart& chart() const { return chart_; }
    const QPolygonF& selected() const { return selected_; }
    /// Shown while there is no chart.
    void setPlaceholder(const QString& text) {
        placeholder_ = text;
        update();
    }
    /// Upright lines at these x.
    void setMarkers(std::vector<double> markers);
    QPointF toWidget(QPointF point) const { return chartLayout().placeOf(point); }
    /// It is in the menu of a right-click, and a plot with axes has a button for it.
    QAction& exportAction() const { return *export_; }

signals:
    /// The left button went down at this x, or is being dragged there.
    void picked(double x, bool isNewDrag);
    void dropped();
    /// Among dots or bars, the user has dragged this box of values, or clicked in its middle.
    void boxed(QRectF values);

private:
    bool hasAxes() const { return !chart_.xTitle.isEmpty(); }
    ChartLayout chartLayout() const { return {chart_, contentsRect(), font()}; }
    void paintReadout(QPainter& painter, QPointF mouse) const;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    Chart chart_;
    QPolygonF selected_;
    QString placeholder_;
    std::vector<double> markers_;
    std::optional<QPointF> hovered_;
    std::optional<QRectF> box_; ///< In the widget, while it is dragged.
    QAction* export_;
    QToolButton* exportButton_;
};

} // namespace hololoupe
