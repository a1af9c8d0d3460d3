#include "core/formats/tables/csv_writer.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/platform/atomic_file.h"
#include "core/platform/input_file.h"

namespace hololoupe {
namespace {

std::string textCell(std::string text, char separator) {
    if (text.find_first_of("=+-@\t\r") == 0)
        text.insert(0, 1, '\'');
    if (text.find_first_of(std::string("\"\r\n") + separator) == std::string::npos)
        return text;
    return '"' + replacing(std::move(text), "\"", "\"\"") + '"';
}

template <class CellOf>
void appendLine(std::string& text, const Table& table, char separator, CellOf cellOf) {
    for (const Column& column : table.columns()) {
        if (&column != &table.columns().front())
            text += separator;
        text += cellOf(column);
    }
    text += '\n';
}

void appendRow(std::string& text, const Table& table, std::size_t row, char separator) {
    appendLine(text, table, separator, [&](const Column& column) {
        return column.holdsNumbers() ? column.textAt(row) : textCell(column.textAt(row), separator);
    });
}

} // namespace

std::string formatHeader(const Table& table, char separator) {
    std::string text;
    appendLine(text, table, separator,
               [&](const Column& column) { return textCell(column.heading(), separator); });
    return text;
}

std::string formatTable(const Table& table, char separator) {
    std::string text = formatHeader(table, separator);
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        appendRow(text, table, row, separator);
    return text;
}

void writeTable(AtomicFile& output, const Table& table) {
    constexpr std::size_t bytesAtOnce = 1 << 20;
    std::string text = formatHeader(table);
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        appendRow(text, table, row, ',');
        if (text.size() >= bytesAtOnce)
            output.write(std::exchange(text, {}));
    }
    output.write(text);
}

bool startsWithHeaderOf(const std::filesystem::path& file, const Table& table) try {
    const std::string header = formatHeader(table);
    return InputFile(file).read(0, header.size()) == header;
} catch (const Error&) {
    return false;
}

} // namespace hololoupe
