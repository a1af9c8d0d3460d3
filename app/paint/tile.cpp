#include "app/paint/tile.h"

#include "app/paint/legend.h"
#include "app/paint/qt_painter.h"
#include "core/base/length.h"

namespace hololoupe {

void drawTile(QPainter& painter, const QRect& cell, const Tile& tile) {
    constexpr double largestZoom = 6;
    const int line = painter.fontMetrics().height();
    const QRectF frame = cell.adjusted(3, 3, -3, -line - 3);
    painter.drawText(QRectF(cell.left(), frame.bottom(), cell.width(), line + 2), Qt::AlignCenter,
                     QString::fromStdString(tile.caption));
    if (tile.picture.bytes.empty())
        return;
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const QImage picture = toQImage(tile.picture);
    painter.fillRect(frame, picture.pixelColor(0, 0));
    const QRectF room = frame.adjusted(0, 0, 0, -line);
    const double zoom =
        std::min({room.width() / picture.width(), room.height() / picture.height(), largestZoom});
    QRectF shown(QPointF(), QSizeF(picture.size()) * zoom);
    shown.moveCenter(room.center());
    painter.drawImage(shown, zoom < 1 ? picture.scaled(shown.size().toSize(), Qt::IgnoreAspectRatio,
                                                       Qt::SmoothTransformation)
                                      : picture);

    const double metres = roundBelow(0.4 * frame.width() * tile.pitch / zoom);
    const QRectF bar(frame.left() + 5, frame.bottom() - line / 2.0 - 2, metres / tile.pitch * zoom, 2.5);
    painter.fillRect(bar, Qt::black);
    painter.setPen(Qt::black);
    painter.drawText(QRectF(bar.right() + 4, frame.bottom() - line - 1, frame.width(), line),
                     Qt::AlignVCenter, QString::fromStdString(formatLength(metres)));
    painter.restore();
}

} // namespace hololoupe
