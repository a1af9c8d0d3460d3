#include "core/recipe/reading.h"

#include "core/base/error.h"
#include "core/base/image.h"
#include "core/base/text.h"

#include <algorithm>

namespace hololoupe {

Selection parseSelection(std::string_view text) {
    const std::string plain = lowercase(std::string(trimmed(text)));
    Selection selection{.isAsStored = plain == "stored"};
    if (selection.isAsStored || plain == "none")
        return selection;
    for (const std::string_view item : split(plain, ',')) {
        const std::vector<std::string_view> sides = split(item, '=');
        const int place = sides.size() == 2 ? numberIn<int>(trimmed(sides[1])).value_or(-1) : -1;
        if (place < 0 || trimmed(sides[0]).empty())
            throw Error("\"{}\" is not an axis with a place from 0, such as channel=1", item);
        if (!selection.places.emplace(trimmed(sides[0]), place).second)
            throw Error("the axis {} is given twice", trimmed(sides[0]));
    }
    return selection;
}

std::string selectionText(const Selection& selection) {
    std::string text;
    for (const auto& [axis, place] : selection.places)
        text += fmt::format("{}{}={}", text.empty() ? "" : ",", axis, place);
    return selection.isAsStored ? "stored" : text.empty() ? "none" : text;
}

Size parseSize(std::string_view text) {
    const std::string plain = replacing(lowercase(std::string(text)), "×", "x");
    const std::vector<std::string_view> sides = split(plain, 'x');
    const auto width = numberIn<std::int64_t>(trimmed(sides.front())),
               height = numberIn<std::int64_t>(trimmed(sides.back()));
    if (sides.size() != 2 || !width || !height)
        throw Error("\"{}\" is not a width and a height in pixels, such as 1280x1024", text);
    return checkedSize(*width, *height);
}

std::string sizeText(Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

RawLayout parseRawLayout(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    if (parts.size() != 2 && parts.size() != 3)
        throw Error("\"{}\" is not WxH:TYPE or WxH:TYPE:HEADER, such as 1280x1024:uint16", text);
    RawLayout layout{parseSize(parts[0]), lowercase(std::string(trimmed(parts[1])))};
    layout.isBigEndian = layout.type.ends_with("be");
    if (layout.isBigEndian || layout.type.ends_with("le"))
        layout.type.resize(layout.type.size() - 2);
    if (std::ranges::count(rawTypes, layout.type) == 0)
        throw Error("\"{}\" is not {}, with be after it for big-endian", parts[1],
                    eitherOf(std::vector<std::string>(rawTypes.begin(), rawTypes.end())));
    const auto header = parts.size() == 3 ? numberIn<std::uint64_t>(trimmed(parts[2])) : 0;
    if (!header)
        throw Error("the header's length \"{}\" is not a number of bytes", parts[2]);
    layout.headerBytes = *header;
    return layout;
}

std::string rawLayoutText(const RawLayout& layout) {
    return fmt::format("{}:{}{}{}", sizeText(layout.size), layout.type, layout.isBigEndian ? "be" : "",
                       layout.headerBytes > 0 ? fmt::format(":{}", layout.headerBytes) : "");
}

} // namespace hololoupe
