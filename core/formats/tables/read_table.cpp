#include "core/formats/tables/read_table.h"

#include "core/base/naming_file.h"
#include "core/base/text.h"
#include "core/formats/tables/csv_reader.h"
#include "core/formats/tables/text_file.h"

#include <algorithm>
#include <cmath>

namespace hololoupe {

Column columnOfCells(std::string heading, Column::Texts cells, char decimalMark) {
    constexpr std::size_t mostExactDigits = 15;
    Column::Numbers numbers;
    for (const std::string& cell : cells) {
        const auto number =
            cell.empty() ? NAN : numberIn(decimalMark == ',' ? replacing(cell, ",", ".") : cell);
        const bool isLabel = cell.size() > 1 && cell.find_first_not_of("0123456789") == std::string::npos &&
                             (cell.front() == '0' || cell.size() > mostExactDigits);
        if (!number || isLabel)
            return {std::move(heading), "", std::move(cells)};
        numbers.push_back(*number);
    }
    return {std::move(heading), "", std::move(numbers), Column::Notation::Exact};
}

Table readTable(const std::filesystem::path& file) {
    const auto isHeader = [](const CsvReader::Cells& cells) {
        // A title fills only one cell.
        return cells.size() > 1 && !cells[1].empty() &&
               std::ranges::none_of(cells,
                                    [](const std::string& cell) { return numberIn(cell).has_value(); });
    };
    return namingFile(file, [&] {
        const std::string text = readText(file, maxTableBytes);
        CsvReader reader(text, isHeader);
        if (reader.header().empty())
            throw Error("it has no header that names its columns");
        std::vector<Column::Texts> cells(reader.header().size());
        try {
            while (reader.next())
                for (std::size_t column = 0; column < cells.size(); ++column)
                    cells[column].push_back(column < reader.cells().size() ? reader.cells()[column] : "");
        } catch (const Error& error) {
            throw Error("line {}: {}", reader.line(), error.what());
        }
        // Where commas part the cells, one inside a number may stand for thousands.
        const char decimalMark = reader.separator() == ',' ? '.' : ',';
        Table table;
        for (std::size_t column = 0; column < cells.size(); ++column)
            if (!reader.header()[column].empty())
                table.add(columnOfCells(reader.header()[column], std::move(cells[column]), decimalMark));
        return table;
    });
}

const Column* columnLike(const Table& table, const std::string& heading) {
    const auto lettersOf = [](const std::string& text) {
        std::string letters = lowercase(withPlainMicro(text));
        std::erase_if(letters, [](char letter) {
            return std::string_view(" _()[]").find(letter) != std::string_view::npos;
        });
        return letters;
    };
    std::vector<const Column*> alike;
    for (const Column& column : table.columns()) {
        if (column.heading() == heading)
            return &column;
        if (lettersOf(column.heading()) == lettersOf(heading))
            alike.push_back(&column);
    }
    return alike.size() == 1 ? alike.front() : nullptr;
}

} // namespace hololoupe
