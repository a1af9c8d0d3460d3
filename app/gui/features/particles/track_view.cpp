#include "app/gui/features/particles/track_view.h"

#include "app/gui/state/qt_text.h"
#include "app/paint/drawing.h"
#include "core/export/marks.h"

#include <QMouseEvent>

namespace hololoupe {
namespace {

QPointF projected(const QMatrix4x4& toScreen, const Detection& detection) {
    return toScreen.map(QVector3D(detection.x, detection.y, detection.z)).toPointF();
}

} // namespace

TrackView::TrackView(const ParticlesContext& context) : context_(context) {
    setObjectName("trackView");
    setAccessibleName(tr("Tracks in three dimensions"));
    setToolTip(tr("Drag to turn, scroll to zoom, click to select"));
    setMinimumSize(160, 90);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::OpenHandCursor);
    connect(&context.particles, &Particles::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&context.document, &ObservedDocument::changed, this, qOverload<>(&QWidget::update));
}

std::pair<QVector3D, QVector3D> TrackView::volume() const {
    const double pitch = context_.document.recipe().optics.pitch();
    const Size size = context_.document.size();
    const auto [from, to] = context_.document.depthRange();
    return {QVector3D(0, 0, from), QVector3D(size.width * pitch, size.height * pitch, to - from)};
}

QMatrix4x4 TrackView::projection() const {
    const auto [corner, sides] = volume();
    const float depthScale = std::min(1.0f, std::max(sides.x(), sides.y()) / sides.z());
    QMatrix4x4 toScreen;
    toScreen.translate(width() / 2.0f, height() / 2.0f);
    toScreen.scale(zoom_ * std::min(width(), height()) / (sides * QVector3D(1, 1, depthScale)).length());
    toScreen.rotate(angles_.y(), 1, 0, 0);
    toScreen.rotate(angles_.x(), 0, 0, 1);
    // A lensless volume is far deeper than it is wide, and would be a sliver.
    toScreen.scale(1, 1, depthScale);
    toScreen.translate(-corner - sides / 2);
    return toScreen;
}

void TrackView::paintBox(QPainter& painter, const QMatrix4x4& toScreen) const {
    const auto box = volume();
    const auto cornerAt = [&](int bits) {
        return toScreen.map(box.first + box.second * QVector3D(bits & 1, bits >> 1 & 1, bits >> 2))
            .toPointF();
    };
    for (int axis = 0; axis < 3; ++axis) {
        painter.setPen(palette().color(QPalette::Mid).lighter(130));
        for (int corner = 0; corner < 8; ++corner)
            if (!(corner & 1 << axis))
                painter.drawLine(cornerAt(corner), cornerAt(corner | 1 << axis));
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(cornerAt(1 << axis) + QPointF(4, 4),
                         QString("xyz"[axis]) + " " + lengthText((box.first + box.second)[axis], 3));
    }
}

void TrackView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    const Particles& particles = context_.particles;
    if (particles.detections().empty() || !context_.document.recipe().optics.known())
        return;
    // Beyond this many points, they are thinned and drawn plainly, so that turning stays smooth.
    const std::size_t stride = 1 + particles.detections().size() / 50'000;
    painter.setRenderHint(QPainter::Antialiasing, stride == 1);
    const QMatrix4x4 toScreen = projection();
    paintBox(painter, toScreen);
    const auto drawTrack = [&](const Track& track, const QPen& pen, std::size_t step) {
        QPolygonF line;
        for (std::size_t point = 0; point < track.points.size(); point += step)
            line << projected(toScreen, track.points[point]);
        painter.setPen(pen);
        painter.drawPolyline(line);
    };
    for (const Track& track : particles.tracks())
        drawTrack(track, QPen(QColor(colourOfTrack(track.number)), 1), stride);
    for (const Detection& detection : particles.detectionsIn(context_.document.frameNumber())) {
        painter.setPen(QPen(QColor(colourOfTrack(detection.track)), 3, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(projected(toScreen, detection));
    }
    if (const Detection* selected = particles.selected()) {
        if (const Track* track = particles.trackOf(*selected))
            drawTrack(*track, QPen(markColour, 2.5), 1);
        drawHandle(painter, projected(toScreen, *selected));
    }
}

void TrackView::turnBy(QPointF degrees) {
    angles_ = {angles_.x() - degrees.x(), std::clamp(angles_.y() - degrees.y(), 0.0, 180.0)};
    update();
}

void TrackView::mousePressEvent(QMouseEvent* event) {
    pressed_ = last_ = event->position();
}

void TrackView::mouseMoveEvent(QMouseEvent* event) {
    turnBy((event->position() - std::exchange(last_, event->position())) / 2);
}

void TrackView::mouseReleaseEvent(QMouseEvent* event) {
    if ((event->position() - pressed_).manhattanLength() > 3)
        return;
    const QMatrix4x4 toScreen = projection();
    const auto gapTo = [&](const Detection& detection) {
        return (projected(toScreen, detection) - pressed_).manhattanLength();
    };
    const std::vector<Detection>& detections = context_.particles.detections();
    if (const auto nearest = std::ranges::min_element(detections, {}, gapTo);
        nearest != detections.end() && gapTo(*nearest) < 10)
        emit chosen(*nearest);
}

void TrackView::wheelEvent(QWheelEvent* event) {
    zoom_ = std::clamp(zoom_ * std::pow(2.0, event->angleDelta().y() / 360.0), 0.5, 50.0);
    update();
}

void TrackView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                            (key == Qt::Key_Down) - (key == Qt::Key_Up));
    direction.isNull() ? QWidget::keyPressEvent(event) : turnBy(direction * 10);
}

} // namespace hololoupe
