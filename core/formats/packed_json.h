#pragma once

#include "core/base/table.h"

#include <nlohmann/json.hpp>

namespace hololoupe {

/// Turns JSON that holds binary values into a text that fits into a JSON string: the CRC-32 of its CBOR in
/// eight hexadecimal digits, and then that CBOR in Base64.
std::string packed(const nlohmann::json& json);
/// Throws an Error if the text is damaged.
nlohmann::json unpacked(std::string_view text);
inline constexpr std::size_t packedChecksumLength = 8;

std::string base64Of(std::span<const std::uint8_t> bytes);
/// Throws an Error for any other letter.
std::vector<std::uint8_t> bytesOfBase64(std::string_view text);

/// Its numbers are binary, as little-endian doubles.
nlohmann::json binaryJsonOf(const Table& table);
/// Throws an Error, or one of the JSON library's exceptions, for what is no table.
Table tableOfBinaryJson(const nlohmann::json& json);

} // namespace hololoupe
