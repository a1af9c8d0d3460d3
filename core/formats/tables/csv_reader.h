#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace hololoupe {

/// Reads rows as programs and spreadsheets write them: with commas, semicolons or tabs, quotes, either
/// decimal mark, any line ends, blank rows, comments, a title and a row of units. Its Errors leave line() to
/// the caller.
class CsvReader {
public:
    using Cells = std::vector<std::string>;

    /// The header is the first row near the top that `isHeader` accepts, and it settles the separator.
    /// The text must outlive the reader.
    CsvReader(std::string_view text, const std::function<bool(const Cells&)>& isHeader);

    /// Empty when there is none, and the rows then start at the top.
    const Cells& header() const { return header_; }

    /// Moves to the next row, or returns false. Refuses one that is not as wide as the header or the first
    /// row.
    bool next();

    /// Where the row starts, counted from 1.
    int line() const { return line_; }
    /// Without the spaces around them.
    const Cells& cells() const { return cells_; }

    /// Refuses a second decimal mark, since one of the two may then stand for thousands.
    double number(std::size_t column);
    /// That of the numbers read so far, or 0 while none has had one.
    char decimalMark() const { return decimalMark_; }
    char separator() const { return separator_; }

private:
    void restart(char separator);
    bool findHeader(const std::function<bool(const Cells&)>& isHeader);
    void takeUnitsRow();
    bool readFilledRow();
    void readRow();
    std::string readCell();
    std::string readQuoted();

    std::string_view text_;
    std::string_view rest_;
    char separator_ = ',';
    char decimalMark_ = 0;
    int line_ = 0;
    int nextLine_ = 1;
    std::size_t width_ = 0;
    Cells header_;
    Cells headerRow_, unitsRow_; ///< As they are written.
    Cells cells_;
};

} // namespace hololoupe
