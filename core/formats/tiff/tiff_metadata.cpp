#include "core/formats/tiff/tiff_metadata.h"

#include "core/base/json_reader.h"
#include "core/base/length.h"
#include "core/base/text.h"
#include "core/formats/tiff/tiff_writer.h"
#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

namespace hololoupe {
namespace {

/// In metres and seconds, and 0 when not told.
struct TiffCalibration {
    double pitch = 0;
    double rowPitch = 0;
    double interval = 0;
};

/// It is 0 for inches, which ImageJ takes over from a printer's resolution, and for "pixel".
double metresInUnit(const std::string& unit) {
    // ImageJ escapes the micro sign, and people spell the micrometre out in many ways.
    const std::string plain = lowercase(replacing(unit, "\\u00B5", "u"));
    if (plain.starts_with("micro") || plain == "\\u00b5m")
        return 1e-6;
    const std::optional<LengthUnit> known = lengthUnitNamed(plain.ends_with("um") ? plain : unit);
    return known ? known->metres() : 0;
}

bool isPrinterPitch(double metres) {
    const double dpi = 0.0254 / metres;
    return std::ranges::any_of(std::initializer_list<double>{72, 96, 100, 120, 144, 150, 200, 300, 600, 1200},
                               [&](double usual) { return std::abs(dpi / usual - 1) < 5e-4; });
}

TiffCalibration imageJCalibration(const TiffFile& file) {
    const auto number = [&](const char* key) { return numberIn(imageJEntry(file, key)).value_or(0); };
    const auto pitch = [&](std::uint32_t tag) {
        const double metres = metresInUnit(imageJEntry(file, "unit")) / file.tag<float>(tag);
        // libtiff gives a float, whose last digit would turn 2.2 µm into 2.2000001.
        return numberIn(fmt::format("{:.6g}", metres)).value_or(0);
    };
    const double interval = number("finterval") * secondsInUnit(imageJEntry(file, "tunit", "s"));
    return {.pitch = pitch(TIFFTAG_XRESOLUTION),
            .rowPitch = pitch(TIFFTAG_YRESOLUTION),
            .interval = interval > 0 ? interval : 1 / number("fps")};
}

TiffCalibration omeCalibration(const TiffFile& file, int position) {
    pugi::xml_document document;
    document.load_string(tiffDescription(file));
    const pugi::xml_node pixels = document.find_node(
        [&](pugi::xml_node node) { return split(node.name(), ':').back() == "Pixels" && position-- == 0; });
    const auto quantity = [&](const std::string& name, double (*inUnit)(const std::string&),
                              const char* usualUnit) {
        return numberIn(trimmed(pixels.attribute(name.c_str()).value())).value_or(0) *
               inUnit(pixels.attribute((name + "Unit").c_str()).as_string(usualUnit));
    };
    return {.pitch = quantity("PhysicalSizeX", metresInUnit, "um"),
            .rowPitch = quantity("PhysicalSizeY", metresInUnit, "um"),
            .interval = quantity("TimeIncrement", secondsInUnit, "s")};
}

/// The JSON of the whole acquisition, which follows the TIFF header.
std::string microManagerSummary(const InputFile& input) {
    constexpr std::uint64_t mark = 2355492, offset = 40, longest = 1 << 20;
    if (input.size() <= offset || input.littleEndianAt(32, 4) != mark)
        return {};
    return input.read(offset, std::min({input.littleEndianAt(36, 4), input.size() - offset, longest}));
}

TiffCalibration microManagerCalibration(const TiffFile& file) {
    const nlohmann::json summary = jsonObjectIn(microManagerSummary(file.input())),
                         image = microManagerImage(file);
    const auto number = [&](std::initializer_list<const char*> keys) {
        return microManagerNumber(summary, keys).value_or(microManagerNumber(image, keys).value_or(0));
    };
    // An interval of 0 or 1 ms asks for "as fast as possible", and says nothing of the rate.
    const double milliseconds = number({"Interval_ms"});
    return {.pitch = number({"PixelSizeUm", "PixelSize_um"}) / 1e6,
            .interval = milliseconds > 1 ? milliseconds / 1e3 : 0};
}

} // namespace

const char* tiffDescription(const TiffFile& file) {
    return file.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
}

std::string imageJEntry(const TiffFile& file, const std::string& key, const char* otherwise) {
    if (const std::string_view description = tiffDescription(file); description.starts_with("ImageJ="))
        for (const std::string_view line : split(description, '\n'))
            if (line.starts_with(key + '='))
                return std::string(trimmed(line.substr(key.size() + 1)));
    return otherwise;
}

nlohmann::json microManagerImage(const TiffFile& file) {
    constexpr std::uint32_t imageTag = 51123;
    const std::span<const char> text = file.privateTag<char>(imageTag, TIFF_ASCII);
    return jsonObjectIn({text.data(), text.size()});
}

std::optional<double> microManagerNumber(const nlohmann::json& about,
                                         std::initializer_list<const char*> keys) {
    for (const char* key : keys)
        if (about.contains(key))
            return numberIn(about[key].is_string() ? about[key].get<std::string>() : about[key].dump());
    return std::nullopt;
}

std::string imageJInfo(const TiffFile& file) {
    // The first part is an index of the others, and the text comes next as UTF-16 in the file's byte order.
    const auto lengths = file.privateTag<std::uint32_t>(imageJByteCountsTag, TIFF_LONG);
    const auto bytes = file.privateTag<char>(imageJMetadataTag, TIFF_BYTE);
    const std::string_view parts(bytes.data(), bytes.size());
    const bool isBigEndian = parts.starts_with("IJIJinfo");
    if (lengths.size() < 2 || lengths[0] > parts.size() || (!isBigEndian && !parts.starts_with("JIJIofni")))
        return {};
    const std::string_view wide = parts.substr(lengths[0], lengths[1]);
    std::string text;
    for (std::size_t index = isBigEndian ? 1 : 0; index < wide.size(); index += 2)
        text += wide[index];
    return text;
}

void takeTiffCalibration(const TiffFile& file, int position, SourceInfo& info) {
    const auto isTold = [](double value) { return std::isnormal(value) && value > 0; };

    for (const auto& [pitch, rowPitch, interval] :
         {omeCalibration(file, position), imageJCalibration(file), microManagerCalibration(file)}) {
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
