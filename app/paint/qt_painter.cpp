#include "app/paint/qt_painter.h"

#include "app/paint/legend.h"
#include "app/paint/tile.h"
#include <QGuiApplication>
#include <QPainter>

namespace hololoupe {
namespace {

/// The whole factor that gives both bars room, short of making a long strip enormous.
int enlargementFor(QSize size) {
    constexpr int leastWidth = 320, leastHeight = 120, longestSide = 8192;
    const int wanted = 1 + std::max((leastWidth - 1) / size.width(), (leastHeight - 1) / size.height());
    return std::max(1, std::min(wanted, longestSide / std::max(size.width(), size.height())));
}

/// Nothing in it is left to the desktop, so that the window and the command line draw the same pixels.
QFont legendFontFor(QSize size) {
    QFont font("DejaVu Sans");
    font.setPixelSize(std::max(12, std::min(size.width() / 40, size.height() / 12)));
    font.setWeight(QFont::Normal);
    font.setStyle(QFont::StyleNormal);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::StyleStrategy(QFont::PreferAntialias | QFont::NoSubpixelAntialias));
    return font;
}

Bitmap toBitmap(const QImage& image) {
    const QImage packed = image.convertToFormat(QImage::Format_RGB888);
    if (packed.isNull())
        throw std::bad_alloc();
    Bitmap picture({packed.width(), packed.height()}, Bitmap::Kind::Rgb8);
    for (int y = 0; y < packed.height(); ++y)
        std::copy_n(packed.constScanLine(y), picture.rowBytes(), &picture.bytes[y * picture.rowBytes()]);
    return picture;
}

class QtPainter final : public Painter {
public:
    Bitmap withLegends(const Bitmap& picture, const Legends& legends) const override {
        // Without one, Qt would abort at the first letter.
        if (!qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
            throw std::logic_error("drawing a bar needs a QGuiApplication, for its fonts");
        const QSize size(picture.size.width, picture.size.height);
        const int factor = enlargementFor(size);
        QImage image = toQImage(picture).convertToFormat(QImage::Format_RGB32).scaled(size * factor);
        if (image.isNull())
            throw std::bad_alloc();

        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setLayoutDirection(Qt::LeftToRight);
        painter.setFont(legendFontFor(image.size()));
        if (legends.pitch > 0)
            drawScaleBar(painter, image.rect(), legends.pitch / factor);
        if (legends.colourBar)
            drawColourBar(painter, image.rect(), *legends.colourBar, legends.view);
        painter.end();
        return toBitmap(image);
    }

    Bitmap contactSheet(std::span<const Tile> tiles) const override {
        constexpr QSize cell(220, 244);
        const int count = std::max(static_cast<int>(tiles.size()), 1),
                  columns = std::min(count, static_cast<int>(std::ceil(std::sqrt(1.4 * count))));
        QImage image(columns * cell.width(), (count + columns - 1) / columns * cell.height(),
                     QImage::Format_RGB32);
        if (image.isNull())
            throw std::bad_alloc();
        image.fill(Qt::white);
        QPainter painter(&image);
        painter.setLayoutDirection(Qt::LeftToRight);
        painter.setFont(legendFontFor(cell));
        for (int index = 0; index < std::ssize(tiles); ++index) {
            painter.setPen(Qt::black);
            drawTile(painter,
                     QRect(QPoint(index % columns * cell.width(), index / columns * cell.height()), cell),
                     tiles[index]);
        }
        painter.end();
        return toBitmap(image);
    }
};

} // namespace

const Painter& qtPainter() {
    static const QtPainter painter;
    return painter;
}

QImage toQImage(const Bitmap& picture) {
    constexpr std::array formats = {QImage::Format_Grayscale8, QImage::Format_Grayscale16,
                                    QImage::Format_RGB888};
    QImage image =
        QImage(picture.bytes.data(), picture.size.width, picture.size.height,
               static_cast<qsizetype>(picture.rowBytes()), formats.at(static_cast<int>(picture.kind)))
            .copy();
    // Left to Qt, this would follow the screen, and the window's files would differ from the command line's.
    constexpr int dotsPerMetre = 3780;
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

} // namespace hololoupe
