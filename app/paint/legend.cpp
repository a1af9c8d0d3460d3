#include "app/paint/legend.h"

#include "core/base/length.h"

#include <algorithm>
#include <cmath>

namespace hololoupe {
namespace {

/// Draws the dark plate that keeps a legend readable on any picture, and returns the room inside it.
QRectF drawPlate(QPainter& painter, const QRectF& bounds, double width, Qt::Alignment side) {
    const double line = QFontMetricsF(painter.font()).height(), padding = line / 3, margin = line / 2;
    QRectF plate(0, 0, width + 3 * padding, 1.5 * line + 1.5 * padding);
    plate.moveBottom(bounds.bottom() - margin);
    plate.moveLeft(side == Qt::AlignLeft ? bounds.left() + margin : bounds.right() - margin - plate.width());
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 150));
    painter.drawRoundedRect(plate, padding * 0.75, padding * 0.75);
    painter.setPen(Qt::white);
    return plate.adjusted(1.5 * padding, padding / 2, -1.5 * padding, -padding);
}

/// With as many digits as it takes to tell the two limits apart.
QString limitText(float value, Limits limits) {
    const double spare =
        std::log10(std::max(std::abs(limits.low), std::abs(limits.high)) / (limits.high - limits.low));
    const int digits = std::clamp(3 + static_cast<int>(spare), 3, 7);
    return QString::number(QString::number(value, 'g', digits).toDouble(), 'g', 7);
}

} // namespace

QImage rampOf(ColourMap map) {
    const Palette& palette = paletteOf(map);
    return {reinterpret_cast<const uchar*>(palette.data()), static_cast<int>(palette.size()), 1,
            QImage::Format_RGB32};
}

double roundBelow(double limit) {
    const double power = std::pow(10, std::floor(std::log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

void drawScaleBar(QPainter& painter, const QRectF& bounds, double metresPerUnit) {
    const QFontMetricsF metrics(painter.font());
    const double metres = roundBelow(std::min(bounds.width() / 4, 10 * metrics.height()) * metresPerUnit);
    const double length = metres / metresPerUnit, thickness = metrics.height() / 4;
    const QString text = QString::fromStdString(formatLength(metres));
    const QRectF room =
        drawPlate(painter, bounds, std::max(length, metrics.horizontalAdvance(text)), Qt::AlignLeft);
    painter.drawText(room, Qt::AlignHCenter | Qt::AlignTop, text);
    painter.fillRect(QRectF(room.center().x() - length / 2, room.bottom() - thickness, length, thickness),
                     Qt::white);
}

void drawColourBar(QPainter& painter, const QRectF& bounds, const Look& look, View view) {
    const QFontMetricsF metrics(painter.font());
    const QString low = limitText(look.limits.low, look.limits);
    const QString high = (limitText(look.limits.high, look.limits) + " " + unitOf(view)).trimmed();
    const double width = std::max(7 * metrics.height(), metrics.horizontalAdvance(low + "   " + high));
    const QRectF room = drawPlate(painter, bounds, width, Qt::AlignRight);
    painter.drawText(room, Qt::AlignLeft | Qt::AlignTop, low);
    painter.drawText(room, Qt::AlignRight | Qt::AlignTop, high);
    painter.drawImage(room.adjusted(0, room.height() - 0.45 * metrics.height(), 0, 0), rampOf(look.map));
}

} // namespace hololoupe
