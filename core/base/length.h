#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hololoupe {

/// A finite number with a decimal point or comma, whatever the locale. Throws Error.
double parseNumber(std::string_view text);

/// Metres, from "660nm", "5,5 µm" or "1e-6m". A bare number is refused: its unit cannot be guessed.
double parseLength(std::string_view text);

/// A bare number in whichever of pm, nm, µm, mm and m brings it nearest to a typical length. It is for a
/// field that shows the result at once.
double lengthNear(double typical, std::string_view number);

struct LengthUnit {
    std::string_view symbol;
    int exponent; ///< One unit is ten to this power, in metres.

    double metres() const;
};

/// There is nothing for a symbol that is no metric length.
std::optional<LengthUnit> lengthUnitNamed(const std::string& symbol);

/// The unit in which a length reads best: "29 µm" rather than "0.029 mm".
LengthUnit unitFor(double metres);

/// For people: "5.5 µm".
std::string formatLength(double metres, int digits = 6);

/// For the command line, in ASCII and without loss: "5.5um".
std::string exactLength(double metres);

} // namespace hololoupe
