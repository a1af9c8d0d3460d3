#include "core/formats/tables/clean_table.h"

#include "core/base/naming_file.h"
#include "core/base/text.h"
#include "core/formats/tables/csv_reader.h"
#include "core/formats/tables/text_file.h"
#include "core/recipe/recipe.h"

namespace hololoupe {
namespace {

constexpr std::uint64_t maxCleanTableBytes = 256 << 20;

/// The points are counted from the centre, so that a new position in the table moves the whole shape.
std::string pointsText(const std::vector<Point>& points, Point centre) {
    std::string text;
    for (const Point point : points)
        text += fmt::format("({:g} {:g})", std::round((point.x - centre.x) * 1e3) / 1e3,
                            std::round((point.y - centre.y) * 1e3) / 1e3);
    return text;
}

std::vector<Point> pointsIn(const std::string& text, Point centre) {
    std::vector<Point> points;
    for (const std::string_view pair : split(text, ')')) {
        if (trimmed(pair).empty())
            continue;
        const std::vector<std::string_view> parts = split(trimmed(pair).substr(1), ' ');
        if (parts.size() != 2 || !numberIn(parts[0]) || !numberIn(parts[1]))
            throw Error("\"{})\" is not a point, which is written as (x y)", pair);
        points.push_back(
            {centre.x + numberIn(parts[0]).value_or(0), centre.y + numberIn(parts[1]).value_or(0)});
    }
    return points;
}

std::string cleanHeading(const std::string& heading) {
    std::string plain = lowercase(withPlainMicro(heading));
    std::erase_if(plain, [](char letter) { return letter < 'a' || letter > 'z'; });
    return plain;
}

Clean cleanIn(CsvReader& row, const std::vector<std::string>& headings, CleanKind usualKind) {
    const auto cellOf = [&](const char* name) -> std::optional<std::size_t> {
        const std::size_t column = std::ranges::find(headings, name) - headings.begin();
        return column < headings.size() && !row.cells()[column].empty() ? std::optional(column)
                                                                        : std::nullopt;
    };
    const auto numberOf = [&](const char* name) {
        return cellOf(name) ? std::optional(row.number(*cellOf(name))) : std::nullopt;
    };
    const auto textOf = [&](const char* name) { return cellOf(name) ? row.cells()[*cellOf(name)] : ""; };
    const auto countOf = [&](const char* name) -> std::optional<int> {
        const std::optional<double> number = numberOf(name);
        if (number && (*number != std::round(*number) || *number < 0 || *number > 2e9))
            throw Error("{}: \"{}\" is not a whole number from 0 on", name, textOf(name));
        return number ? std::optional(static_cast<int>(*number)) : std::nullopt;
    };
    const std::optional<double> x = numberOf("xpx"), y = numberOf("ypx"), z = numberOf("zum");
    if (!x || !y || !z)
        throw Error("a clean needs x_px, y_px and z_um");
    const Point centre{*x, *y};
    const Outline outline = pointsIn(textOf("outline"), centre);
    return {.centre = centre,
            .z = *z / 1e6,
            .radius = numberOf("radiuspx").value_or(1),
            .kind = cellOf("kind") ? fromName<CleanKind>(lowercase(textOf("kind"))) : usualKind,
            .stroke = pointsIn(textOf("stroke"), centre),
            .enabled = countOf("enabled") != 0,
            .frame = countOf("frame"),
            .outline = outline,
            .findsOutline = !cellOf("radiuspx") && outline.empty(),
            .series = countOf("series")};
}

} // namespace

Table tableOf(std::span<const Clean> cleans) {
    using Notation = Column::Notation;
    const auto texts = [&](const char* name, auto textOf) {
        Column::Texts cells(cleans.size());
        std::ranges::transform(cleans, cells.begin(), textOf);
        return Column{name, "", std::move(cells)};
    };
    const auto orBlank = [](std::optional<int> number) { return number ? 1.0 * *number : NAN; };
    return {
        columnOf("x", "px", cleans, [](const Clean& clean) { return clean.centre.x; }),
        columnOf("y", "px", cleans, [](const Clean& clean) { return clean.centre.y; }),
        columnOf("z", "um", cleans, [](const Clean& clean) { return clean.z * 1e6; }),
        columnOf(
            "radius", "px", cleans,
            [](const Clean& clean) { return clean.findsOutline ? NAN : clean.radius; }, Notation::Optional),
        texts("kind", [](const Clean& clean) { return nameOf(clean.kind); }),
        columnOf("enabled", "", cleans, &Clean::enabled, Notation::Exact),
        columnOf(
            "frame", "", cleans, [&](const Clean& clean) { return orBlank(clean.frame); }, Notation::Exact),
        columnOf(
            "series", "", cleans, [&](const Clean& clean) { return orBlank(clean.series); }, Notation::Exact),
        texts("stroke", [](const Clean& clean) { return pointsText(clean.stroke, clean.centre); }),
        texts("outline", [](const Clean& clean) { return pointsText(clean.outline, clean.centre); })};
}

std::vector<Clean> readCleans(const std::filesystem::path& file, CleanKind usualKind) {
    return namingFile(file, [&] {
        const std::string text = readText(file, maxCleanTableBytes);
        CsvReader reader(text, [](const CsvReader::Cells& cells) {
            return std::ranges::count(cells, "xpx", cleanHeading) > 0;
        });
        std::vector<std::string> headings(reader.header().size());
        std::ranges::transform(reader.header(), headings.begin(), cleanHeading);
        for (const char* needed : {"xpx", "ypx", "zum"})
            if (std::ranges::count(headings, needed) != 1)
                throw Error("a table of cleans needs the columns x_px, y_px and z_um, once each");
        std::vector<Clean> cleans;
        try {
            while (reader.next()) {
                if (cleans.size() == maxCleans)
                    throw Error("it holds more than the limit of {} cleans", maxCleans);
                validate(cleans.emplace_back(cleanIn(reader, headings, usualKind)));
            }
        } catch (const Error& error) {
            throw Error("line {}: {}", reader.line(), error.what());
        }
        return cleans;
    });
}

} // namespace hololoupe
