#include "app/options/clean_text.h"

#include "core/base/length.h"
#include "core/base/value_text.h"
#include <fmt/format.h>

namespace hololoupe {
namespace {

constexpr std::string_view aloneMark = "@alone";

/// Takes one or more points, then Z, RADIUS and perhaps KIND.
Clean cleanFrom(const std::vector<std::string_view>& parts, Mode mode) {
    const std::size_t zIndex = parts.size() / 2 * 2 - 2;
    Clean clean{.centre = {parseNumber(parts[0]), parseNumber(parts[1])},
                .z = parseLength(parts[zIndex]),
                .radius = parseNumber(parts[zIndex + 1]),
                .kind =
                    parts.size() % 2 == 1 ? fromName<CleanKind>(parts.back()) : kindOf(mode).defaultClean()};
    for (std::size_t index = 2; index < zIndex; index += 2)
        clean.stroke.push_back({parseNumber(parts[index]), parseNumber(parts[index + 1])});
    return clean;
}

Clean parseClean(std::string_view text, Mode mode) {
    std::vector<std::string_view> parts = splitList(text);
    // A unit that comes one part late shows that the list was split at the decimal comma of "5,5 µm".
    if (parts.size() > 4 && parts[3].ends_with('m')) {
        parts[2] = {parts[2].begin(), parts[3].end()};
        parts.erase(parts.begin() + 3);
    }
    if ((parts.size() == 4 || parts.size() == 5) && parts[3] == "outline") {
        parts[3] = "1";
        Clean clean = cleanFrom(parts, mode);
        clean.findsOutline = true;
        return clean;
    }
    if (parts.size() != 4 && parts.size() != 5)
        throw Error(
            "\"{}\" is not X,Y,Z,RADIUS[,KIND]; between numbers with decimal commas, write semicolons", text);
    return cleanFrom(parts, mode);
}

Clean parseStroke(std::string_view text, Mode mode) {
    const std::vector<std::string_view> parts = splitList(text);
    // A unit in the place of a Y may be a decimal comma or a missing number, and neither can be guessed.
    const auto unit = std::ranges::find_if(parts, [](std::string_view part) { return part.ends_with('m'); });
    if (parts.size() < 6 || (unit != parts.end() && (unit - parts.begin()) % 2 == 1))
        throw Error("\"{}\" is not X1,Y1,X2,Y2[,...],Z,RADIUS[,KIND]; between numbers with decimal commas, "
                    "write semicolons",
                    text);
    return cleanFrom(parts, mode);
}

} // namespace

void addClean(Recipe& recipe, std::string_view text, CleanShape shape) {
    if (text == "none")
        return recipe.cleans.clear();
    const bool isAlone = text.ends_with(aloneMark);
    text.remove_suffix(isAlone ? aloneMark.size() : 0);
    const std::size_t at = text.find('@');
    Clean clean = (shape == CleanShape::Disk ? parseClean : parseStroke)(text.substr(0, at), recipe.mode);
    if (shape == CleanShape::Area) {
        clean.outline = clean.path();
        clean.stroke.clear();
        clean.centre = centreOf(clean.outline);
    }
    clean.isAlone = isAlone;
    if (at != std::string_view::npos)
        clean.frame = parseWholeNumber(text.substr(at + 1));
    recipe.cleans.push_back(std::move(clean));
}

std::string cleanWords(const Clean& clean, Mode mode) {
    std::string words = !clean.outline.empty() ? " --outline "
                        : clean.stroke.empty() ? " --clean "
                                               : " --stroke ";
    for (const Point& point : clean.outline.empty() ? clean.path() : clean.outline)
        words += fmt::format("{},{},", point.x, point.y);
    words += fmt::format("{},{}", exactLength(clean.z),
                         clean.findsOutline ? "outline" : fmt::to_string(clean.radius));
    if (clean.kind != kindOf(mode).defaultClean())
        words += "," + nameOf(clean.kind);
    if (clean.frame)
        words += fmt::format("@{}", *clean.frame);
    return clean.isAlone ? words + std::string(aloneMark) : words;
}

} // namespace hololoupe
