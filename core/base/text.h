// Small operations on UTF-8 text.
#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hololoupe {

/// Only the letters of ASCII change, whatever the locale.
std::string lowercase(std::string text);
/// Without the white space around it.
std::string_view trimmed(std::string_view text);
/// Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replacing(std::string text, std::string_view part, std::string_view with);
/// Spells the prefix micro as u. Each encoding has other bytes for it, and no other letter beyond ASCII
/// stands before the m of metres or the s of seconds.
std::string withPlainMicro(std::string text);

/// "1 frame", "2 frames".
std::string counted(std::size_t count, std::string_view noun);
/// "a, b or c".
std::string eitherOf(std::span<const std::string> choices);

/// The number that a program wrote, with a decimal point. There is nothing if the text holds anything else.
template <class Number = double>
std::optional<Number> numberIn(std::string_view text) {
    Number number{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    return problem == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// The start of the SHA-1 in hexadecimal. Recipes store it, so it must keep its value.
std::string digestOf(std::string_view bytes);

} // namespace hololoupe
