#include "app/gui/canvas/painter_surface.h"

#include <QPainter>

namespace hololoupe {

PainterSurface::PainterSurface(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
}

void PainterSurface::present(const Exhibit& exhibit) {
    if (exhibit.picture != exhibit_.picture || exhibit.look != exhibit_.look)
        painted_.reset();
    exhibit_ = exhibit;
    update();
}

void PainterSurface::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), exhibit_.backdrop);
    try {
        if (exhibit_.picture) {
            drawPicture(painter);
            paintOver(painter);
            onDrawn();
        }
    } catch (const std::exception& problem) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, QString::fromUtf8(problem.what()));
    }
}

/// Only what is in view is coloured, and at no more than the screen's resolution.
void PainterSurface::drawPicture(QPainter& painter) {
    const Picture& picture = *exhibit_.picture;
    const Mapping& mapping = exhibit_.mapping;
    const double zoom = mapping.scale * devicePixelRatioF();
    const bool shrinks = zoom < 0.999;
    const QSize own(picture.size().width, picture.size().height);
    const QSize whole = shrinks ? (QSizeF(own) * zoom).toSize().expandedTo({1, 1}) : own;
    const double scale = shrinks ? 1 / devicePixelRatioF() : mapping.scale;
    const QRect visible =
        QRectF(-mapping.origin / scale, QSizeF(size()) / scale).toAlignedRect() & QRect({}, whole);
    if (visible.isEmpty())
        return;
    if (painted_ != std::pair(whole, visible))
        shrinker_.paint(picture.hostValues(), own, exhibit_.look, whole, visible);
    painted_ = {whole, visible};
    painter.drawImage(
        QRectF(mapping.origin + QPointF(visible.topLeft()) * scale, QSizeF(visible.size()) * scale),
        shrinker_.image());
}

} // namespace hololoupe
