#include "core/formats/arrays/stored_optics.h"

#include "core/base/length.h"
#include "core/base/text.h"

#include <cmath>
#include <set>

namespace hololoupe {
namespace {

constexpr std::array<std::pair<const char*, double>, 4> storedUnits = {
    {{"m", 1}, {"mm", 1e-3}, {"um", 1e-6}, {"nm", 1e-9}}};

/// The product of two decimal numbers, without the last digits that would turn 0.532 µm into 531.99999 nm.
double inMetres(double value, double unit) {
    return numberIn(fmt::format("{:.6g}", value * unit)).value_or(0);
}

/// From the ultraviolet to the thermal infrared.
bool isLight(double metres) {
    return metres >= 1.5e-7 && metres <= 2e-5;
}

/// From a strong objective's image to a coarse camera.
bool isPixel(double metres) {
    return metres >= 1e-8 && metres < 1e-4;
}

double within(double value, double low, double high, double otherwise) {
    return value >= low && value <= high ? value : otherwise;
}

/// The path of the group or the struct that holds a name, with its separator.
std::string_view holderOf(std::string_view name) {
    return name.substr(0, name.find_last_of("/.") + 1);
}

std::string numberKeyOf(std::string_view name) {
    std::string key = lowercase(withPlainMicro(std::string(name.substr(holderOf(name).size()))));
    std::erase_if(
        key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    return key;
}

} // namespace

void StoredNumbers::add(std::string_view name, double value) {
    if (value > 0 && std::isfinite(value))
        values_.emplace(numberKeyOf(name), value);
}

void StoredNumbers::addAround(const StoredArray& image, std::span<const StoredArray> arrays,
                              const FileParts& parts,
                              const std::function<std::string(const StoredArray&)>& unitOf) {
    std::set<std::string_view> holdersOfImages;
    for (const ArraySummary& other : parts.arrays)
        holdersOfImages.insert(holderOf(other.name));
    using Nearness = std::pair<std::size_t, bool>;
    std::map<Nearness, std::map<std::string, std::set<double>>, std::greater<>> found;
    for (const StoredArray& array : arrays) {
        const std::string_view holder = holderOf(array.name);
        const bool holdsImage = image.name.starts_with(holder);
        const std::optional<double> number =
            holdsImage || !holdersOfImages.contains(holder) ? singleNumberIn(array) : std::nullopt;
        if (!number || std::isnan(*number))
            continue;
        const std::string_view shared(holder.begin(), std::ranges::mismatch(holder, image.name).in1);
        const std::optional<LengthUnit> unit = lengthUnitNamed(unitOf ? unitOf(array) : "");
        found[{holderOf(shared).size(), holdsImage}][numberKeyOf(array.name) + (unit ? "m" : "")].insert(
            *number * (unit ? unit->metres() : 1));
    }
    for (const auto& [nearness, numbers] : found)
        for (const auto& [key, values] : numbers)
            if (values.size() == 1)
                add(key, *values.begin());
}

double StoredNumbers::plain(std::initializer_list<const char*> names) const {
    for (const char* name : names)
        if (values_.contains(name))
            return values_.at(name);
    return 0;
}

StoredNumbers::Length StoredNumbers::lengthNamed(std::initializer_list<const char*> names) const {
    for (const std::string name : names)
        for (const auto& [symbol, metres] : storedUnits)
            if (values_.contains(name + symbol))
                return {values_.at(name + symbol), metres};
    return {plain(names)};
}

void StoredNumbers::describe(SourceInfo& info) const {
    Length light = lengthNamed({"wavelength", "illumwavelen", "lambda", "lambda0", "lamda", "wavelen", "wl"});
    const bool isLightBare = light.unit == 0;
    // A lambda of 0.01 is more likely the weight of a penalty than millimetres.
    for (const double metres : {1.0, 1e-6, 1e-9})
        light.unit = isLightBare && isLight(light.value * metres) ? metres : light.unit;
    info.optics.wavelength = within(inMetres(light.value, light.unit), 1e-13, 1, 0);

    // A script computes in one unit. Beside a wavelength in nanometres, though, a pixel may well be in
    // micrometres.
    const auto pixelNamed = [&](std::initializer_list<const char*> names) {
        const Length pixel = lengthNamed(names);
        if (pixel.unit > 0)
            return within(inMetres(pixel.value, pixel.unit), 1e-13, 1, 0);
        const double unit = isPixel(pixel.value) ? 1 : isLightBare && light.unit > 1e-9 ? light.unit : 0;
        return isPixel(pixel.value * unit) ? inMetres(pixel.value, unit) : 0;
    };
    // Beside a pixel of another name, dx and dy are more likely shifts.
    const double width = pixelNamed({"pixelsize", "pixelpitch", "pixel", "pitch", "pixsize"});
    info.optics.pixel = width > 0 ? width : pixelNamed({"dx"});
    if (const double height = pixelNamed({width > 0 ? "pixelheight" : "dy"});
        info.optics.pixel > 0 && height > 0 && std::abs(height / info.optics.pixel - 1) > 1e-3)
        info.optics.pixelY = height;
    info.optics.index = within(plain({"mediumindex", "nmedium"}), 1, 4, 1);
    info.optics.magnification = within(plain({"magnification"}), 1e-2, 1e4, 1);
    const double interval = plain({"frameintervals"});
    info.frameRate = within(interval > 0 ? 1 / interval : plain({"framerate", "fps"}), 1e-9, 1e12, 0);
}

} // namespace hololoupe
