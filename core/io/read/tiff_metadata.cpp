#include "core/io/read/tiff_metadata.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace hololoupe {
namespace {

/// In metres and seconds, and 0 when not told.
struct TiffCalibration {
    double pitch = 0;
    double rowPitch = 0;
    double interval = 0;
};

QString capturedIn(const QString& text, const QString& pattern, const QString& fallback = {}) {
    const QRegularExpressionMatch match = QRegularExpression(pattern).match(text);
    return match.hasMatch() ? match.captured(1) : fallback;
}

/// 0 for inches, which ImageJ takes over from a printer's resolution, and for "pixel".
double metresInUnit(const QString& unit) {
    static const QRegularExpression micrometre(
        R"(^((u|µ|μ|\x{fffd}|\\u00b5|&#181;|&#xb5;)m|micro(n|met).*)$)");
    static const QHash<QString, double> others = {
        {"pm", 1e-12}, {"nm", 1e-9}, {"mm", 1e-3}, {"cm", 1e-2}, {"m", 1}};
    return unit.toLower().contains(micrometre) ? 1e-6 : others.value(unit);
}

double secondsInUnit(const QString& unit) {
    static const QHash<QString, double> units = {{"ns", 1e-9},   {"us", 1e-6}, {"µs", 1e-6}, {"ms", 1e-3},
                                                 {"msec", 1e-3}, {"s", 1},     {"sec", 1},   {"min", 60},
                                                 {"h", 3600},    {"hr", 3600}};
    return units.value(unit);
}

bool isPrinterPitch(double metres) {
    const double dpi = 0.0254 / metres;
    return std::ranges::any_of(std::initializer_list<double>{72, 96, 100, 120, 144, 150, 200, 300, 600, 1200},
                               [&](double usual) { return std::abs(dpi / usual - 1) < 5e-4; });
}

QString tiffDescription(const TiffFile& file) {
    return QString::fromUtf8(file.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""));
}

QString imageJEntry(const QString& description, const QString& key, const QString& fallback = {}) {
    return description.startsWith("ImageJ=") ? capturedIn(description, '\n' + key + "=([^\r\n]*)", fallback)
                                             : fallback;
}

TiffCalibration imageJCalibration(const TiffFile& file, const QString& description) {
    const auto pitch = [&](std::uint32_t tag) {
        const double metres = metresInUnit(imageJEntry(description, "unit")) / file.tag<float>(tag);
        // libtiff gives a float, whose last digit would turn 2.2 µm into 2.2000001.
        return QString::number(metres, 'g', 6).toDouble();
    };
    const double interval = imageJEntry(description, "finterval").toDouble() *
                            secondsInUnit(imageJEntry(description, "tunit", "s"));
    return {.pitch = pitch(TIFFTAG_XRESOLUTION),
            .rowPitch = pitch(TIFFTAG_YRESOLUTION),
            .interval = interval > 0 ? interval : 1 / imageJEntry(description, "fps").toDouble()};
}

TiffCalibration omeCalibration(const QString& description) {
    const QString pixels = capturedIn(description, R"(<(?:\w+:)?Pixels(\s[^>]*))");
    const auto attribute = [&](const QString& name, const QString& fallback = {}) {
        return capturedIn(pixels, "\\s" + name + R"(\s*=\s*["']([^"']*))", fallback);
    };
    const auto length = [&](const QString& name) {
        return attribute(name).toDouble() * metresInUnit(attribute(name + "Unit", "um"));
    };
    return {.pitch = length("PhysicalSizeX"),
            .rowPitch = length("PhysicalSizeY"),
            .interval =
                attribute("TimeIncrement").toDouble() * secondsInUnit(attribute("TimeIncrementUnit", "s"))};
}

/// The JSON of the whole acquisition, which follows the TIFF header, and that of the current image.
QString microManagerText(const TiffFile& file) {
    constexpr std::uint64_t summaryMark = 2355492;
    constexpr std::uint64_t summaryOffset = 40;
    constexpr std::uint64_t longestSummary = 1 << 20;
    constexpr std::uint32_t imageTag = 51123;
    const InputFile& input = file.input();
    std::string text;
    if (input.size() > summaryOffset && input.littleEndianAt(32, 4) == summaryMark)
        text =
            input.read(summaryOffset,
                       std::min({input.littleEndianAt(36, 4), input.size() - summaryOffset, longestSummary}));
    const TIFFField* field = TIFFFindField(file.handle(), imageTag, TIFF_ASCII);
    std::uint32_t length = 0;
    const char* letters = nullptr;
    if (field && TIFFFieldReadCount(field) == TIFF_VARIABLE2 &&
        TIFFGetField(file.handle(), imageTag, &length, &letters))
        text.append(letters, length);
    return QString::fromStdString(text);
}

TiffCalibration microManagerCalibration(const TiffFile& file) {
    const QString text = microManagerText(file);
    const auto number = [&](const QString& key) {
        return capturedIn(text, '"' + key + R"("\s*:\s*"?([\d.eE+-]+))").toDouble();
    };
    // An interval of 0 or 1 ms asks for "as fast as possible", and says nothing of the rate.
    const double milliseconds = number("Interval_ms");
    return {.pitch = number("PixelSize(?:Um|_um)") / 1e6,
            .interval = milliseconds > 1 ? milliseconds / 1e3 : 0};
}

} // namespace

int imageJFrames(const TiffFile& file) {
    return std::max(imageJEntry(tiffDescription(file), "images").toInt(), 1);
}

void takeTiffCalibration(const TiffFile& file, SourceInfo& info) {
    const auto isTold = [](double value) { return std::isnormal(value) && value > 0; };
    const QString description = tiffDescription(file);
    for (const auto& [pitch, rowPitch, interval] :
         {omeCalibration(description), imageJCalibration(file, description), microManagerCalibration(file)}) {
        if (info.frameRate == 0 && isTold(interval))
            info.frameRate = 1 / interval;
        if (info.optics.pixel > 0 || !isTold(pitch) || isPrinterPitch(pitch))
            continue;
        info.optics.pixel = pitch;
        info.isCalibrated = true;
        if (isTold(rowPitch) && std::abs(rowPitch / pitch - 1) > 1e-3)
            info.optics.pixelY = rowPitch;
    }
}

} // namespace hololoupe
