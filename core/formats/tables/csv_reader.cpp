#include "core/formats/tables/csv_reader.h"

#include "core/base/error.h"
#include "core/base/length.h"

#include "core/base/text.h"
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace hololoupe {
namespace {

/// The comma comes last, since it may also be the decimal mark.
constexpr std::array csvSeparators = {'\t', ';', ','};
constexpr int mostTitleRows = 100;

/// Up to the last cell that holds something: spreadsheets pad rows with empty ones.
std::size_t filledWidth(const CsvReader::Cells& cells) {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty())
        --width;
    return width;
}

} // namespace

CsvReader::CsvReader(std::string_view text, const std::function<bool(const Cells&)>& isHeader) : text_(text) {
    for (const char separator : csvSeparators) {
        restart(separator);
        if (findHeader(isHeader)) {
            takeUnitsRow();
            return;
        }
    }
    const std::size_t first = text.find_first_of("\t;");
    restart(first == std::string_view::npos ? ',' : text[first]);
}

bool CsvReader::next() {
    // Files that were joined end to end repeat their header.
    do {
        if (!readFilledRow())
            return false;
    } while (cells_ == headerRow_ || cells_ == unitsRow_);

    if (width_ == 0)
        width_ = filledWidth(cells_);
    if (cells_.size() < width_)
        throw Error("it has only {} of the {} cells", cells_.size(), width_);
    if (filledWidth(cells_) > width_)
        throw Error("it has {} cells rather than {}", filledWidth(cells_), width_);
    cells_.resize(width_);
    return true;
}

double CsvReader::number(std::size_t column) {
    const std::string& cell = cells_.at(column);
    if (cell.empty())
        throw Error("the cell is empty");
    // Nearly every cell is plain, and parseNumber() takes several times as long.
    double value = 0;
    const auto [end, problem] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    if (problem != std::errc() || end != cell.data() + cell.size() || !std::isfinite(value))
        value = parseNumber(cell);

    if (const std::size_t mark = cell.find_first_of(".,"); mark != std::string::npos) {
        if (decimalMark_ != 0 && cell[mark] != decimalMark_)
            throw Error(
                "\"{}\" has a '{}' where earlier numbers have a '{}': save the table with one decimal "
                "mark and no thousands separator",
                cell, cell[mark], decimalMark_);
        decimalMark_ = cell[mark];
    }
    return value;
}

void CsvReader::restart(char separator) {
    rest_ = text_;
    separator_ = separator;
    nextLine_ = 1;
}

bool CsvReader::findHeader(const std::function<bool(const Cells&)>& isHeader) {
    try {
        for (int row = 0; row <= mostTitleRows && readFilledRow(); ++row)
            if (isHeader(cells_)) {
                header_ = headerRow_ = cells_;
                width_ = filledWidth(header_);
                return true;
            }
    } catch (const Error&) {
        return false; // Quotes may only pair up under another separator.
    }
    return false;
}

/// Origin and many instruments put the units under the headings. They join the headings, or must agree with
/// them.
void CsvReader::takeUnitsRow() {
    const std::pair before(rest_, nextLine_);
    const auto unitIn = [](const std::string& cell) {
        std::string unit = withPlainMicro(cell);
        std::erase_if(unit, [](char letter) {
            return std::string_view("()[] ").find(letter) != std::string_view::npos;
        });
        return lengthUnitNamed(unit) || unit == "px" ? unit : "";
    };
    const auto startsLikeNumber = [](const std::string& cell) {
        return cell.find_first_not_of("+-.") == cell.find_first_of("0123456789") &&
               cell.find_first_of("0123456789") != std::string::npos;
    };
    const auto isUnit = [&](const std::string& cell) { return !unitIn(cell).empty(); };
    const auto isBlank = [](const std::string& cell) { return cell.empty() || cell == "-"; };
    if (!readFilledRow() || std::ranges::any_of(cells_, startsLikeNumber) ||
        !(std::ranges::any_of(cells_, isUnit) || std::ranges::any_of(cells_, isBlank))) {
        std::tie(rest_, nextLine_) = before;
        return;
    }
    unitsRow_ = cells_;
    for (std::size_t column = 0; column < std::min(header_.size(), cells_.size()); ++column) {
        const std::string unit = unitIn(cells_[column]), heading = withPlainMicro(header_[column]);
        const std::size_t gap = heading.find_last_of("_ ([");
        const std::string own = gap == std::string::npos ? "" : unitIn(heading.substr(gap + 1));
        if (!unit.empty() && own.empty())
            header_[column] += '_' + unit;
        else if (!unit.empty() && own != unit)
            throw Error("line {}: the column {} has the unit {} under it", line_, header_[column],
                        cells_[column]);
    }
}

bool CsvReader::readFilledRow() {
    while (!rest_.empty()) {
        readRow();
        if (filledWidth(cells_) > 0 && !cells_.front().starts_with("# "))
            return true;
    }
    return false;
}

void CsvReader::readRow() {
    line_ = nextLine_++;
    cells_.clear();
    cells_.push_back(readCell());
    while (rest_.starts_with(separator_)) {
        rest_.remove_prefix(1);
        cells_.push_back(readCell());
    }
    if (!rest_.empty())
        rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
}

std::string CsvReader::readCell() {
    while (rest_.starts_with(' '))
        rest_.remove_prefix(1);
    std::string cell = rest_.starts_with('"') ? readQuoted() : "";
    const auto endsCell = [this](char letter) {
        return letter == separator_ || letter == '\n' || letter == '\r';
    };
    const std::size_t length = std::ranges::find_if(rest_, endsCell) - rest_.begin();
    cell += rest_.substr(0, length);
    rest_.remove_prefix(length);
    return std::string(trimmed(cell));
}

std::string CsvReader::readQuoted() {
    std::string cell;
    while (true) {
        const std::size_t close = rest_.find('"', 1);
        if (close == std::string_view::npos)
            throw Error("a quote is never closed");
        cell += rest_.substr(1, close - 1);
        rest_.remove_prefix(close + 1);
        if (!rest_.starts_with('"'))
            break;
        cell += '"';
    }
    nextLine_ += static_cast<int>(std::ranges::count(cell, '\n'));
    return cell;
}

} // namespace hololoupe
