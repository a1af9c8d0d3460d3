#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fmt/format.h>
#include <sha1.h>

namespace hololoupe {

std::string lowercase(std::string text) {
    for (char& letter : text)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return text;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string replacing(std::string text, std::string_view part, std::string_view with) {
    for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += with.size())
        text.replace(at, part.size(), with);
    return text;
}

std::string withPlainMicro(std::string text) {
    // Wide brackets and spaces that do not break may also come before a unit.
    for (const std::string_view gap : {"\uff08", "\u202f", "\u00a0", "\xa0"})
        text = replacing(std::move(text), gap, " ");
    const auto isAscii = [](unsigned char byte) { return byte < 128; };
    std::string plain;
    for (const char byte : text) {
        if (std::string_view("mMs").find(byte) != std::string_view::npos && !plain.empty() &&
            !isAscii(plain.back())) {
            plain.erase(std::find_if(plain.rbegin(), plain.rend(), isAscii).base(), plain.end());
            plain += 'u';
        }
        plain += byte;
    }
    return plain;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string eitherOf(std::span<const std::string> choices) {
    std::string list;
    for (std::size_t index = 0; index < choices.size(); ++index)
        list += (index == 0 ? "" : index + 1 < choices.size() ? ", " : " or ") + choices[index];
    return list;
}

std::string digestOf(std::string_view bytes) {
    std::array<char, SHA1_DIGEST_STRING_LENGTH> digits{};
    return {SHA1Data(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), digits.data()), 16};
}

} // namespace hololoupe
