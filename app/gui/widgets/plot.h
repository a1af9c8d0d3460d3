#pragma once

#include <QPolygonF>
#include <QWidget>

#include <optional>

namespace hololoupe {

/// One curve. The same widget serves every plot in the window.
class Plot : public QWidget {
    Q_OBJECT

public:
    enum class Style { Line, Dots, Bars };

    struct Curve {
        QPolygonF points;
        QRectF range;           ///< From (left, top) as the least values to (right, bottom) as the greatest.
        QString xTitle, yTitle; ///< Without them there are no axes, and the area under the curve is filled.
        Style style = Style::Line; ///< Bars are evenly spaced over the range, each with its top at a point.
        QPolygonF selected;        ///< Dots or bars that are drawn over the others, in the colour of marks.
    };

    explicit Plot(QWidget* parent = nullptr);

    void setCurve(Curve curve);
    /// Shown while there is no curve.
    void setPlaceholder(const QString& text) { placeholder_ = text; }
    const Curve& curve() const { return curve_; }
    /// Upright lines at these x.
    void setMarkers(std::vector<double> markers);

    QPointF toWidget(QPointF point) const;

signals:
    /// The left button went down at this x, or is being dragged there.
    void picked(double x, bool isNewDrag);
    void dropped();
    /// Among dots or bars, the user has dragged this box of values, or clicked in its middle.
    void boxed(QRectF values);

private:
    bool hasAxes() const { return !curve_.xTitle.isEmpty(); }
    QRectF area() const;
    double xAt(double position) const;
    void paintLine(QPainter& painter) const;
    void paintMarks(QPainter& painter, const QPolygonF& points, const QColor& colour) const;
    void paintAxes(QPainter& painter) const;
    void paintReadout(QPainter& painter) const;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

    Curve curve_;
    QString placeholder_;
    std::vector<double> markers_;
    std::optional<double> hovered_;
    std::optional<QRectF> box_; ///< In the widget, while it is dragged.
};

/// The box around the points, with a little room above and below, and never flat.
QRectF rangeAround(const QPolygonF& points);

} // namespace hololoupe
