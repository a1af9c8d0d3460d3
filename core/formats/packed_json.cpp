#include "core/formats/packed_json.h"

#include "core/base/error.h"

#include <bit>
#include <zlib.h>

namespace hololoupe {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view base64Letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string checksumTextOf(std::span<const std::uint8_t> bytes) {
    return fmt::format("{:08x}", crc32_z(0, bytes.data(), bytes.size()));
}

} // namespace

std::string base64Of(std::span<const std::uint8_t> bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    char* letter = text.data();
    unsigned bits = 0, count = 0;
    for (const std::uint8_t byte : bytes)
        for (bits = bits << 8 | byte, count += 8; count >= 6; count -= 6)
            *letter++ = base64Letters[bits >> (count - 6) & 63];
    if (count > 0)
        *letter = base64Letters[bits << (6 - count) & 63];
    return text;
}

std::vector<std::uint8_t> bytesOfBase64(std::string_view text) {
    std::array<std::size_t, 256> values{};
    for (std::size_t letter = 0; letter < values.size(); ++letter)
        values[letter] = base64Letters.find(static_cast<char>(letter));
    text = text.substr(0, text.find_last_not_of('=') + 1);
    std::vector<std::uint8_t> bytes(text.size() * 3 / 4);
    std::uint8_t* byte = bytes.data();
    std::size_t bits = 0, count = 0;
    for (const unsigned char letter : text) {
        if (values[letter] == std::string_view::npos)
            throw Error("it holds a letter that is not Base64");
        bits = bits << 6 | values[letter];
        if (count += 6; count >= 8)
            *byte++ = static_cast<std::uint8_t>(bits >> (count -= 8));
    }
    return bytes;
}

std::string packed(const nlohmann::json& json) {
    const std::vector<std::uint8_t> bytes = nlohmann::json::to_cbor(json);
    return checksumTextOf(bytes) + base64Of(bytes);
}

nlohmann::json unpacked(std::string_view text) {
    const std::vector<std::uint8_t> bytes =
        bytesOfBase64(text.substr(std::min(packedChecksumLength, text.size())));
    if (!text.starts_with(checksumTextOf(bytes)))
        throw Error("its checksum does not fit");
    nlohmann::json json = nlohmann::json::from_cbor(bytes, true, false);
    if (json.is_discarded())
        throw Error("it is not CBOR");
    return json;
}

nlohmann::json binaryJsonOf(const Table& table) {
    nlohmann::json columns = nlohmann::json::array();
    for (const Column& column : table.columns()) {
        nlohmann::json& stored = columns.emplace_back(
            nlohmann::json{{"name", column.name}, {"unit", column.unit}, {"notation", column.notation}});
        if (!column.holdsNumbers()) {
            stored["texts"] = std::get<Column::Texts>(column.cells);
            continue;
        }
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(column.numbers().data());
        stored["numbers"] = nlohmann::json::binary({bytes, bytes + column.size() * sizeof(double)});
    }
    return columns;
}

Table tableOfBinaryJson(const nlohmann::json& json) {
    Table table;
    for (const nlohmann::json& stored : json) {
        Column column{
            stored.at("name"), stored.at("unit"), {}, stored.at("notation").get<Column::Notation>()};
        if (stored.contains("texts")) {
            column.cells = stored["texts"].get<Column::Texts>();
        } else {
            const auto& bytes = stored.at("numbers").get_binary();
            auto& numbers = column.cells.emplace<Column::Numbers>(bytes.size() / sizeof(double));
            std::copy_n(bytes.begin(), numbers.size() * sizeof(double),
                        reinterpret_cast<std::uint8_t*>(numbers.data()));
        }
        if (!table.columns().empty() && column.size() != table.rowCount())
            throw Error("the column {} is not as long as its table", column.name);
        table.add(std::move(column));
    }
    return table;
}

} // namespace hololoupe
