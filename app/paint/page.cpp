#include "app/paint/page.h"

#include "core/engine/backends.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace hololoupe {
namespace {

Bitmap toBitmap(const QImage& image) {
    const QImage packed = image.convertToFormat(QImage::Format_RGB888);
    if (packed.isNull())
        throw std::bad_alloc();
    Bitmap picture({packed.width(), packed.height()}, Bitmap::Kind::Rgb8);
    for (int y = 0; y < packed.height(); ++y)
        std::copy_n(packed.constScanLine(y), picture.rowBytes(), &picture.bytes[y * picture.rowBytes()]);
    return picture;
}

/// Left to Qt, the resolution would follow the screen, and the window's files would differ from the command
/// line's.
QImage withFixedResolution(QImage image) {
    constexpr int dotsPerMetre = 3780;
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

void drawOn(QPaintDevice& device, QSize size, const Draw& draw) {
    // Without one, Qt would abort at the first letter.
    if (!qobject_cast<QGuiApplication*>(QCoreApplication::instance()))
        throw std::logic_error("drawing a figure needs a QGuiApplication, for its fonts");
    QPainter painter(&device);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
    painter.setLayoutDirection(Qt::LeftToRight);
    painter.fillRect(QRect({}, size), Qt::white);
    draw(painter);
}

} // namespace

void drawWithoutDisplay() {
    // Windows needs no display, and only its own plugin draws letters as the window does.
    qputenv("QT_QPA_PLATFORM", isWindows ? "windows" : "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME"); // A desktop's theme may insist on a display.
}

void addBundledFont() {
    QFontDatabase::addApplicationFont(
        QString::fromStdString((installationFolder() / "share/hololoupe/fonts/DejaVuSans.ttf").string()));
}

QFont figureFont(int pixels) {
    QFont font("DejaVu Sans");
    font.setPixelSize(pixels);
    font.setWeight(QFont::Normal);
    font.setStyle(QFont::StyleNormal);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::StyleStrategy(QFont::PreferAntialias | QFont::NoSubpixelAntialias));
    return font;
}

int fontPixelsOf(const Page& page) {
    return qRound(8 * page.dotsPerInch / 72);
}

Bitmap paintSheet(QSize size, const Draw& draw) {
    QImage image = withFixedResolution({size, QImage::Format_RGB32});
    if (image.isNull())
        throw std::bad_alloc();
    drawOn(image, size, draw);
    return toBitmap(image);
}

std::string drawSheet(QSize size, double dotsPerInch, Drawing format, const Draw& draw) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    const int resolution = qRound(dotsPerInch);
    if (format == Drawing::Svg) {
        QSvgGenerator svg;
        svg.setOutputDevice(&bytes);
        svg.setResolution(resolution);
        svg.setSize(size);
        svg.setViewBox(QRect({}, size));
        svg.setTitle("Figure");
        svg.setDescription("Drawn by HoloLoupe");
        drawOn(svg, size, draw);
    } else {
        QPdfWriter pdf(&bytes);
        pdf.setCreator("HoloLoupe");
        pdf.setResolution(resolution);
        pdf.setPageSize(QPageSize(QSizeF(size) / resolution, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        drawOn(pdf, size, draw);
    }
    return bytes.data().toStdString();
}

QImage toQImage(const Bitmap& picture) {
    constexpr std::array formats = {QImage::Format_Grayscale8, QImage::Format_Grayscale16,
                                    QImage::Format_RGB888};
    return withFixedResolution(QImage(picture.bytes.data(), picture.size.width, picture.size.height,
                                      static_cast<qsizetype>(picture.rowBytes()),
                                      formats.at(static_cast<int>(picture.kind)))
                                   .copy());
}

} // namespace hololoupe
