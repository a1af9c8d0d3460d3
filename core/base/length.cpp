#include "core/base/length.h"

#include "core/base/error.h"

#include "core/base/text.h"
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

namespace hololoupe {
namespace {

constexpr std::array<LengthUnit, 8> unitSpellings = {
    {{"pm", -12}, {"nm", -9}, {"um", -6}, {"micron", -6}, {"microns", -6}, {"mm", -3}, {"cm", -2}, {"m", 0}}};

/// Turns what word processors and other locales write into what from_chars reads.
std::string plainSpelling(std::string_view text) {
    std::string plain(text);
    for (const auto& [typed, read] : {std::pair{"\u00a0", " "}, {"\u202f", " "}, {"\u2212", "-"}, {",", "."}})
        plain = replacing(std::move(plain), typed, read);
    plain = std::string(trimmed(plain));
    return plain.starts_with('+') && !plain.starts_with("+-") ? plain.substr(1) : plain;
}

struct LeadingNumber {
    double value;
    std::string rest;
};

std::optional<LeadingNumber> leadingNumber(const std::string& text) {
    double value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc() || !std::isfinite(value))
        return std::nullopt;
    return LeadingNumber{value, std::string(trimmed({end, text.data() + text.size()}))};
}

/// Moves the decimal point rather than multiplying, so that 0.532 µm and 532 nm are the same double.
double shiftDecimal(double value, int places) {
    std::array<char, 32> buffer{};
    const std::string text(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                                        std::chars_format::scientific)
                                              .ptr);
    const std::size_t mark = text.find('e');
    const auto shifted =
        leadingNumber(fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)) + places));
    return shifted ? shifted->value : 0;
}

} // namespace

double parseNumber(std::string_view text) {
    const auto number = leadingNumber(plainSpelling(text));
    if (!number || !number->rest.empty())
        throw Error("\"{}\" is not a number", text);
    return number->value;
}

double parseLength(std::string_view text) {
    const auto number = leadingNumber(plainSpelling(text));
    if (!number)
        throw Error("\"{}\" is not a length, such as 660nm or 5.5um", text);
    if (number->rest.empty())
        throw Error("\"{}\" needs a unit: pm, nm, um, mm, cm or m", text);
    const std::optional<LengthUnit> unit = lengthUnitNamed(number->rest);
    if (!unit)
        throw Error("\"{}\" is not a number followed by pm, nm, um, mm, cm or m", text);
    return shiftDecimal(number->value, unit->exponent);
}

double lengthNear(double typical, std::string_view number) {
    const double value = parseNumber(number);
    const double exponent = value == 0 ? 0 : 3 * std::round(std::log10(std::abs(typical / value)) / 3);
    return shiftDecimal(value, static_cast<int>(std::clamp(exponent, -12.0, 0.0)));
}

double LengthUnit::metres() const {
    return std::pow(10.0, exponent);
}

LengthUnit unitFor(double metres) {
    const double size = std::abs(metres);
    if (size >= 1)
        return {"m", 0};
    if (size >= 1e-3)
        return {"mm", -3};
    if (size >= 1e-6 || size == 0)
        return {"\u00b5m", -6};
    return size >= 1e-10 ? LengthUnit{"nm", -9} : LengthUnit{"pm", -12};
}

std::string formatLength(double metres, int digits) {
    const LengthUnit unit = unitFor(metres);
    // Rounding first keeps "{:g}" from writing 500 as 5e+02; adding 0 drops the sign of -0.
    const double rounded = parseNumber(fmt::format("{:.{}g}", metres / unit.metres(), digits));
    return fmt::format("{} {}", rounded + 0.0, unit.symbol);
}

std::string exactLength(double metres) {
    const LengthUnit unit = unitFor(metres);
    const std::string text =
        fmt::format("{}{}", shiftDecimal(metres, -unit.exponent), unit.exponent == -6 ? "um" : unit.symbol);
    return parseLength(text) == metres ? text : fmt::format("{}m", metres);
}

std::optional<LengthUnit> lengthUnitNamed(const std::string& symbol) {
    const auto* unit = std::ranges::find(unitSpellings, withPlainMicro(symbol), &LengthUnit::symbol);
    return unit == unitSpellings.end() ? std::nullopt : std::optional(*unit);
}

} // namespace hololoupe
