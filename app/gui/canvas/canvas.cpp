#include "app/gui/canvas/canvas.h"

#include "app/gui/canvas/gl_surface.h"
#include "app/gui/canvas/painter_surface.h"

#include <QMouseEvent>

#include <cmath>

namespace hololoupe {

Canvas::Canvas(Viewport& viewport, DisplayPath best, QWidget* parent) : QWidget(parent), viewport_(viewport) {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(160, 120);
    setAccessibleName(tr("Picture"));
    connect(&viewport, &Viewport::changed, this, &Canvas::refresh);
    if (best == DisplayPath::Painter || GlSurface::support() == GlSurface::Support::None) {
        useSurface(new PainterSurface(this));
        return;
    }
    auto* gl = new GlSurface(best == DisplayPath::Interop, this);
    connect(gl, &GlSurface::pathChanged, this, &Canvas::pathChanged, Qt::QueuedConnection);
    const auto fallBack = [this](const QString& cause) {
        if (path() == DisplayPath::Painter)
            return;
        useSurface(new PainterSurface(this));
        emit displayFailed(cause);
    };
    connect(gl, &GlSurface::failed, this, fallBack, Qt::QueuedConnection);
    useSurface(gl);
}

void Canvas::present(const std::shared_ptr<const Picture>& picture, View view, const Look& look,
                     const QString& caption, const Preview& preview) {
    exhibit_.picture = preview.picture ? preview.picture : picture;
    step_ = preview.step;
    region_ = picture ? picture->region() : Region();
    exhibit_.look = look;
    view_ = view;
    caption_ = caption;
    refresh();
}

void Canvas::addOverlay(Overlay& overlay) {
    overlays_.push_back(&overlay);
    connect(&overlay, &Overlay::changed, this, &Canvas::repaintSurface);
}

void Canvas::setTool(Tool& tool) {
    if (tool_ == &tool)
        return;
    if (tool_) {
        if (drag_ == Drag::Tool && pointer_)
            tool_->release(*pointer_);
        tool_->hover(std::nullopt);
        disconnect(tool_, &Overlay::changed, this, &Canvas::repaintSurface);
    }
    drag_ = Drag::None;
    tool_ = &tool;
    connect(&tool, &Overlay::changed, this, &Canvas::repaintSurface);
    if (pointer_)
        tool.hover(pointer_);
    updateCursor();
    repaintSurface();
}

void Canvas::useSurface(Surface* surface) {
    delete std::exchange(surface_, surface);
    surface->onDrawn = [this] { emit drawn(); };
    surface->paintOver = [this](QPainter& painter) { paintOverlays(painter); };
    QWidget& widget = surface->widget();
    widget.setAttribute(Qt::WA_TransparentForMouseEvents);
    widget.setGeometry(rect());
    widget.lower();
    widget.show();
    refresh();
    emit pathChanged();
}

void Canvas::refresh() {
    exhibit_.mapping = viewport_.mapping();

    if (exhibit_.picture) {
        const QPointF corner = exhibit_.mapping.toWidget(region_).topLeft() * devicePixelRatioF();
        exhibit_.mapping.origin =
            QPointF(std::round(corner.x()), std::round(corner.y())) / devicePixelRatioF();
        // The middle of a preview's pixel lies on the first of the pixels that it stands for.
        const Region shown = exhibit_.picture->region();
        const QPointF start = QPointF(shown.x, shown.y) * step_ - QPointF(0.5, 0.5) * (step_ - 1);
        exhibit_.mapping.origin += (start - QPointF(region_.x, region_.y)) * exhibit_.mapping.scale;
        exhibit_.mapping.scale *= step_;
    }
    exhibit_.backdrop = palette().color(QPalette::Dark);
    surface_->present(exhibit_);
}

void Canvas::paintOverlays(QPainter& painter) const {
    if (!exhibit_.picture)
        return;
    const Mapping mapping = viewport_.mapping();
    const Backdrop backdrop{mapping, rect(), mapping.toWidget(region_), view_, exhibit_.look, caption_};
    painter.setRenderHint(QPainter::Antialiasing);
    const auto paint = [&](const Overlay* overlay) {
        painter.save();
        overlay->paint(painter, backdrop);
        painter.restore();
    };
    std::ranges::for_each(overlays_, paint);
    if (tool_)
        paint(tool_);
}

Pointer Canvas::track(QPointF position, Qt::KeyboardModifiers modifiers) {
    // A position names the corner of a device pixel, and what is seen there is drawn from its middle.
    const double toMiddle = 0.5 / devicePixelRatioF();
    const Mapping mapping = viewport_.mapping();
    pointer_ = Pointer{mapping.toImage(position + QPointF(toMiddle, toMiddle)), mapping.scale, modifiers};
    lastPosition_ = position;
    emit pointerChanged();
    return *pointer_;
}

void Canvas::updateCursor() {
    setCursor(drag_ == Drag::Pan ? Qt::ClosedHandCursor : tool_->cursor());
}

bool Canvas::event(QEvent* event) {
    switch (event->type()) {
    case QEvent::Resize:
        surface_->widget().setGeometry(rect());

        [[fallthrough]];
    case QEvent::Show:
    case QEvent::ScreenChangeInternal:
        if (isVisible())
            viewport_.setCanvas(size(), devicePixelRatioF());
        break;
    case QEvent::ShortcutOverride:
        if (tool_->isMidway() && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            event->accept();
            return true;
        }
        break;
    case QEvent::PaletteChange:
        refresh();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (drag_ != Drag::None || !exhibit_.picture)
        return;
    emit pressed();
    pressedAt_ = event->position();
    const Pointer pointer = track(event->position(), event->modifiers());
    drag_ = event->button() == Qt::LeftButton && tool_->press(pointer) ? Drag::Tool : Drag::Pan;
    updateCursor();
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (tool_->isMidway())
        return tool_->finishShape();
    if (event->button() != Qt::LeftButton || !exhibit_.picture || !tool_->letsDoubleClickFocus())
        return;
    tool_->takeBackClick();
    const QPoint pixel = track(event->position(), event->modifiers()).pixel.toPoint();
    if (region_.contains(pixel.x(), pixel.y()))
        emit doubleClicked(pointer_->snapped());
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (drag_ == Drag::Pan)
        viewport_.panBy(event->position() - lastPosition_);
    const Pointer pointer = track(event->position(), event->modifiers());
    if (drag_ == Drag::Tool)
        tool_->drag(pointer);
    else
        tool_->hover(pointer);
    updateCursor();
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() != Qt::NoButton)
        return;
    if (std::exchange(drag_, Drag::None) == Drag::Tool) {
        const bool hasMoved = event->position() != lastPosition_; // Qt drops moves while the window is busy.
        const Pointer pointer = track(event->position(), event->modifiers());
        if (hasMoved)
            tool_->drag(pointer);
        tool_->release(pointer);
    }
    updateCursor();
    // A drag with the right button pans, so its menu waits until the button is up.
    if (event->button() == Qt::RightButton && pointer_ &&
        (event->position() - pressedAt_).manhattanLength() < 4)
        emit menuWanted(*pointer_, event->globalPosition().toPoint());
}

void Canvas::wheelEvent(QWheelEvent* event) {
    // Some desktops turn the wheel sideways while a modifier is held.
    const QPoint angle = event->angleDelta();
    const double notches =
        (angle.y() != 0 || event->modifiers() == Qt::NoModifier ? angle.y() : angle.x()) / 120.0;
    if (tool_->wheel(notches, event->modifiers()))
        return;
    if (event->modifiers() & Qt::ShiftModifier)
        return emit depthScrolled(notches);
    viewport_.setZoom(viewport_.zoom() * std::pow(2.0, notches / 3), event->position());
    tool_->hover(track(event->position(), event->modifiers()));
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    if (tool_->key(*event))
        return;
    const int key = event->key();
    if (exhibit_.picture && drag_ == Drag::None && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        const Pointer middle = track(QRectF(rect()).center(), event->modifiers());
        if (tool_->press(middle))
            tool_->release(middle);
        else if (tool_->letsDoubleClickFocus())
            emit doubleClicked(middle.snapped());
        return;
    }
    const QPointF direction((key == Qt::Key_Left) - (key == Qt::Key_Right),
                            (key == Qt::Key_Up) - (key == Qt::Key_Down));
    if (direction.isNull())
        return QWidget::keyPressEvent(event);
    viewport_.panBy(direction * 40);
}

void Canvas::leaveEvent(QEvent*) {
    if (drag_ != Drag::None)
        return;
    pointer_.reset();
    tool_->hover(std::nullopt);
    emit pointerChanged();
}

} // namespace hololoupe
