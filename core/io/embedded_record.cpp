#include "core/io/embedded_record.h"

#include "core/io/export/record.h"
#include "core/io/fingerprint.h"
#include "core/io/read/input_file.h"
#include "core/io/recipe_file.h"
#include "core/io/write/tiff_writer.h"
#include "core/model/recipe_json.h"

namespace hololoupe {
namespace {

struct ByteSpan {
    std::uint64_t start = 0;
    std::uint64_t count = 0;
};

/// Empty for more than any recipe can be.
std::string recordAt(const InputFile& file, ByteSpan span, std::size_t bytesPerLetter = 1) {
    return span.count / bytesPerLetter > maxRecipeBytes ? std::string() : file.read(span.start, span.count);
}

std::string recordInPng(const InputFile& file) {
    const std::string key = std::string(pngRecipeKey) + '\0';
    for (std::uint64_t chunk = 8;;) {
        const std::string head = file.read(chunk, 8), type = head.substr(4);
        const std::uint64_t length = bigEndian(head.substr(0, 4));
        if (type == "tEXt" && length > key.size() && file.read(chunk + 8, key.size()) == key)
            return recordAt(file, {chunk + 8 + key.size(), length - key.size()});
        if (type == "IDAT" || length == 0)
            return {};
        chunk += length + 12;
    }
}

/// ImageJ's "info", which it keeps when it saves the file again, in either byte order.
std::string recordInTiff(const InputFile& file, bool isLittleEndian) {
    const auto numberAt = [&](std::uint64_t offset, std::size_t bytes) {
        return (isLittleEndian ? littleEndian : bigEndian)(file.read(offset, bytes));
    };
    const bool isBig = numberAt(2, 2) == 43;
    const std::size_t slot = isBig ? 8 : 4, countBytes = isBig ? 8 : 2;
    const std::uint64_t directory = numberAt(slot, slot);
    const std::uint64_t fields = std::min<std::uint64_t>(numberAt(directory, countBytes), 0xffff);
    std::uint64_t lengths = 0, metadata = 0;
    for (std::uint64_t index = 0; index < fields; ++index) {
        const std::uint64_t field = directory + countBytes + index * (4 + 2 * slot), tag = numberAt(field, 2);
        const std::uint64_t value = field + 4 + slot;
        if (tag == imageJByteCountsTag)
            lengths = numberAt(field + 4, slot) * 4 <= slot ? value : numberAt(value, slot);
        else if (tag == imageJMetadataTag)
            metadata = numberAt(value, slot);
    }
    if (lengths == 0 || metadata == 0 || numberAt(metadata + 4, 4) != imageJInfoType)
        return {};
    const std::string wide = recordAt(file, {metadata + numberAt(lengths, 4), numberAt(lengths + 4, 4)}, 2);
    std::string text;
    for (std::size_t index = isLittleEndian ? 0 : 1; index < wide.size(); index += 2)
        text += wide[index];
    return text;
}

/// The contents of the first box of this type; empty when there is none.
ByteSpan findMp4Box(const InputFile& file, ByteSpan within, std::string_view type) {
    while (within.count >= 8) {
        const std::string head = file.read(within.start, 8);
        const std::uint64_t shortLength = bigEndian(head.substr(0, 4)), headBytes = shortLength == 1 ? 16 : 8;
        const std::uint64_t length =
            shortLength == 1 ? bigEndian(file.read(within.start + 8, 8)) : shortLength;
        if (length < headBytes || length > within.count)
            break;
        if (head.ends_with(type))
            return {within.start + headBytes, length - headBytes};
        within = {within.start + length, within.count - length};
    }
    return {};
}

std::string recordInMp4(const InputFile& file) {
    ByteSpan box{0, file.size()};
    // The way to the comment, with the bytes that each box has before its contents.
    for (const auto& [type, skipped] :
         {std::pair{"moov", 0U}, {"udta", 0}, {"meta", 4}, {"ilst", 0}, {"\251cmt", 0}, {"data", 8}}) {
        box = findMp4Box(file, box, type);
        if (box.count <= skipped)
            return {};
        box = {box.start + skipped, box.count - skipped};
    }
    return recordAt(file, box);
}

std::string recordBeside(const std::filesystem::path& path) {
    std::error_code absent;
    if (!is_regular_file(recipeFileBeside(path), absent))
        return {};
    const InputFile file(recipeFileBeside(path));
    std::string text = recordAt(file, {0, file.size()});
    // A recipe that was merely saved under this name says nothing of where the values came from.
    if (text.empty() || !isRecord(text))
        return {};
    // Another program may have written the array since.
    return hasChangedSince(noteIn(text, fingerprintNote), path) ? std::string() : text;
}

} // namespace

std::optional<std::string> embeddedRecordOf(const std::filesystem::path& path) {
    const InputFile file(path);
    const std::string start = file.read(0, std::min<std::uint64_t>(8, file.size()));
    std::string text;
    if (start.starts_with("\x89PNG"))
        text = recordInPng(file);
    else if (start.starts_with("II") || start.starts_with("MM"))
        text = recordInTiff(file, start.front() == 'I');
    else if (start.ends_with("ftyp"))
        text = recordInMp4(file);
    else if (start.starts_with("\x93NUMPY"))
        text = recordBeside(path);
    // Other programs keep their own notes in the same places.
    if (text.find("\"hololoupe-recipe\"") == std::string::npos)
        return std::nullopt;
    return text;
}

} // namespace hololoupe
