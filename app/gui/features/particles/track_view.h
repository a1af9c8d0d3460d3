#pragma once

#include "app/gui/features/particles/feature.h"

#include <QMatrix4x4>
#include <QWidget>

namespace hololoupe {

/// The tracks in the recorded volume,  in a box that can be turned with the mouse or the arrow keys.
class TrackView : public QWidget {
    Q_OBJECT

public:
    explicit TrackView(const ParticlesContext& context);

signals:
    void chosen(const Detection& detection);

private:
    /// The recorded volume in metres: its least corner and its sides.
    std::pair<QVector3D, QVector3D> volume() const;
    QMatrix4x4 projection() const;
    void turnBy(QPointF degrees);
    void paintBox(QPainter& painter, const QMatrix4x4& toScreen) const;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    const ParticlesContext& context_;
    QPointF angles_{-25, 62}; ///< Around the optical axis, then away from looking along it.
    double zoom_ = 1;
    QPointF pressed_, last_;
};

} // namespace hololoupe
