#include "app/options/recipe_settings.h"

#include "app/options/compound_values.h"
#include "core/model/length.h"

#include <cmath>

namespace hololoupe {
namespace {

/// A recipe would take 0 for "not known".
double parsePositiveLength(std::string_view text) {
    const double length = parseLength(text);
    if (length <= 0)
        throw Error("\"{}\" is not greater than 0", text);
    return length;
}

std::filesystem::path parseOptionalPath(std::string_view text) {
    if (text.empty())
        throw Error("the name is empty: give a file, or \"none\"");
    return text == "none" ? std::filesystem::path() : text;
}

Background parseBackground(std::string_view text) {
    using Kind = Background::Kind;
    constexpr std::string_view moving = "moving:";
    if (text.starts_with(moving))
        return {.kind = Kind::Moving, .window = parseWholeNumber(text.substr(moving.size()))};
    if (text == nameOf(Kind::Moving))
        throw Error("\"moving\" needs its number of frames, as in moving:21");
    if (text == nameOf(Kind::Mean) || text == nameOf(Kind::Median))
        return {.kind = fromName<Kind>(text)};
    return Background::from(parseOptionalPath(text));
}

std::optional<Band> parseBand(std::string_view text) {
    if (text == "none")
        return std::nullopt;
    const auto [low, high] = parseInterval(text, parseNumber);
    return Band{low, high};
}

std::optional<Region> parseCrop(std::string_view text) {
    return text == "none" ? std::nullopt : std::optional(parseRegion(text));
}

/// Takes "auto", which leaves a setting to the recording, or else hands the text to `set`.
template <class Set>
void setOrLeaveOpen(bool& isOpen, std::string_view text, Set set) {
    isOpen = text == "auto";
    if (!isOpen)
        set();
}

template <class Enum>
std::vector<std::string> choicesAndAuto() {
    std::vector<std::string> choices = choicesOf<Enum>();
    choices.emplace_back("auto");
    return choices;
}

/// A pixel that is not square keeps its shape.
void setPixel(Optics& optics, double width) {
    if (optics.pixel > 0)
        optics.pixelY *= width / optics.pixel;
    optics.pixel = width;
}

/// Takes one or more points, then Z, RADIUS and perhaps KIND.
Clean cleanFrom(const std::vector<std::string_view>& parts, Mode mode) {
    const std::size_t zIndex = parts.size() / 2 * 2 - 2;
    Clean clean{.centre = {parseNumber(parts[0]), parseNumber(parts[1])},
                .z = parseLength(parts[zIndex]),
                .radius = parseNumber(parts[zIndex + 1]),
                .kind = parts.size() % 2 == 1 ? fromName<CleanKind>(parts.back()) : defaultCleanKind(mode)};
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

/// Either of the two above, perhaps followed by @FRAME.
void addClean(Recipe& recipe, std::string_view text, Clean (*parse)(std::string_view, Mode)) {
    if (text == "none")
        return recipe.cleans.clear();
    const std::size_t at = text.find('@');
    Clean clean = parse(text.substr(0, at), recipe.mode);
    if (at != std::string_view::npos)
        clean.frame = parseWholeNumber(text.substr(at + 1));
    recipe.cleans.push_back(std::move(clean));
}

} // namespace

const std::vector<RecipeSetting>& recipeSettings() {
    using Text = std::string_view;
    static const std::vector<RecipeSetting> settings = {
        {"--wavelength", "LENGTH", "In vacuum, with its unit: 532nm",
         [](Recipe& recipe, Text text) { recipe.optics.wavelength = parsePositiveLength(text); }},
        {"--pixel", "LENGTH", "The camera's pixel, with its unit: 2.2um",
         [](Recipe& recipe, Text text) { setPixel(recipe.optics, parsePositiveLength(text)); }},
        {"--pixel-y", "LENGTH", "The pixel's height, where it is not square",
         [](Recipe& recipe, Text text) { recipe.optics.pixelY = parsePositiveLength(text); }},
        {"--magnification", "N", "Of the objective (default 1)",
         [](Recipe& recipe, Text text) { recipe.optics.magnification = parseNumber(text); }},
        {"--index", "N", "The medium's refractive index (default 1)",
         [](Recipe& recipe, Text text) { recipe.optics.index = parseNumber(text); }},
        {"--mode", "MODE", listOfNames<Mode>() + " (default auto)",
         [](Recipe& recipe, Text text) {
             setOrLeaveOpen(recipe.leftOpen.mode, text, [&] { setMode(recipe, fromName<Mode>(text)); });
         },
         Occurs::Optional, choicesAndAuto<Mode>()},
        {"--source-distance", "LENGTH", "From a point source to the sensor",
         [](Recipe& recipe, Text text) {
             if (recipe.mode == Mode::Inline)
                 setMode(recipe, Mode::PointSource);
             recipe.optics.sourceDistance = parsePositiveLength(text);
         }},
        {"--propagator", "NAME", "angular, or fresnel for an object larger than the sensor (default auto)",
         [](Recipe& recipe, Text text) {
             setOrLeaveOpen(recipe.leftOpen.propagator, text,
                            [&] { recipe.propagator = fromName<Propagator>(text); });
         },
         Occurs::Optional, choicesAndAuto<Propagator>()},
        {"--background", "SOURCE",
         "To divide by, or the empty hologram: a file, a folder, mean, median, moving:N or none",
         [](Recipe& recipe, Text text) { recipe.background = parseBackground(text); }},
        {"--flicker", "on|off", "Match each frame's exposure to the background's (default auto)",
         [](Recipe& recipe, Text text) {
             setOrLeaveOpen(recipe.leftOpen.flicker, text,
                            [&] { recipe.cancelsFlicker = parseSwitch(text); });
         }},
        {"--pedestal", "N", "A level to add, where a background was already subtracted (default auto)",
         [](Recipe& recipe, Text text) {
             setOrLeaveOpen(recipe.leftOpen.pedestal, text, [&] { recipe.pedestal = parseNumber(text); });
         }},
        {"--dark", "FILE", "An image with no light to subtract, or none",
         [](Recipe& recipe, Text text) { recipe.dark = parseOptionalPath(text); }},
        {"--channel", "CHANNEL", listOfNames<Channel>() + ", of a colour file or mosaic (default auto)",
         [](Recipe& recipe, Text text) {
             setOrLeaveOpen(recipe.leftOpen.channel, text, [&] { recipe.channel = fromName<Channel>(text); });
         },
         Occurs::Optional, choicesAndAuto<Channel>()},
        {"--bayer", "PATTERN", listOfNames<Mosaic>() + ", of a raw colour mosaic (default auto)",
         [](Recipe& recipe, Text text) {
             setOrLeaveOpen(recipe.leftOpen.mosaic, text, [&] { recipe.mosaic = fromName<Mosaic>(text); });
         },
         Occurs::Optional, choicesAndAuto<Mosaic>()},
        {"--band", "LOW:HIGH", "Band-pass in cycles per image width, or none",
         [](Recipe& recipe, Text text) { recipe.band = parseBand(text); }},
        {"--pad", "PAD", "auto (default), or none for a periodic image",
         [](Recipe& recipe, Text text) { recipe.pad = fromName<Pad>(text); }, Occurs::Optional,
         choicesOf<Pad>()},
        {"--z", "LENGTH", "The plane shown (default 0)",
         [](Recipe& recipe, Text text) { recipe.z = parseLength(text); }},
        {"--z-range", "FROM:TO", "The depths to search or slide through (default: from the optics)",
         [](Recipe& recipe, Text text) {
             const auto [from, to] = parseInterval(text, parseLength);
             recipe.depthRange = {std::min(from, to), std::max(from, to)};
         }},
        {"--planes", "N", "How many planes of the range a stack, a slice or all-in-focus takes",
         [](Recipe& recipe, Text text) { recipe.planes = parseWholeNumber(text); }},
        {"--slice", "X,Y", "Where the xz and yz slices cross (default: the middle)",
         [](Recipe& recipe, Text text) { recipe.slicePoint = parsePoint(text); }},
        {"--crop", "X,Y,W,H", "The part of the result to keep, or none",
         [](Recipe& recipe, Text text) { recipe.crop = parseCrop(text); }},
        {"--clean", "X,Y,Z,RADIUS[,KIND]",
         "Take out an object: " + listOfNames<CleanKind>() +
             "; repeatable; @FRAME may follow; none drops those before it",
         [](Recipe& recipe, Text text) { addClean(recipe, text, parseClean); }, Occurs::Repeated},
        {"--stroke", "X,Y,X,Y,...,Z,RADIUS",
         "A --clean along a line through several points; KIND and @FRAME may follow",
         [](Recipe& recipe, Text text) { addClean(recipe, text, parseStroke); }, Occurs::Repeated},
    };
    return settings;
}

} // namespace hololoupe
