#include "core/base/table.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <iterator>
#include <stdexcept>

namespace hololoupe {
namespace {

template <class Cell>
Cell blankCell() {
    if constexpr (std::is_same_v<Cell, double>)
        return NAN;
    else
        return {};
}

void padColumn(Column& column, std::size_t rows) {
    std::visit([&]<class Cell>(std::vector<Cell>& cells) { cells.resize(rows, blankCell<Cell>()); },
               column.cells);
}

Column::Texts textsOf(const Column& column) {
    Column::Texts texts(column.size());
    for (std::size_t row = 0; row < texts.size(); ++row)
        texts[row] = column.textAt(row);
    return texts;
}

void appendCells(Column& column, const Column& more) {
    if (column.holdsNumbers() && more.holdsNumbers()) {
        std::ranges::copy(more.numbers(), std::back_inserter(std::get<Column::Numbers>(column.cells)));
        return;
    }
    if (column.holdsNumbers())
        column.cells = textsOf(column);
    std::ranges::move(textsOf(more), std::back_inserter(std::get<Column::Texts>(column.cells)));
}

} // namespace

std::size_t Column::size() const {
    return std::visit([](const auto& values) { return values.size(); }, cells);
}

bool Column::isBlank(std::size_t row) const {
    if (!holdsNumbers())
        return std::get<Texts>(cells)[row].empty();
    return std::isnan(numbers()[row]) && (notation == Notation::Exact || notation == Notation::Optional);
}

std::string Column::textAt(std::size_t row) const {
    if (!holdsNumbers())
        return std::get<Texts>(cells)[row];
    if (isBlank(row))
        return {};
    if (notation == Notation::Exact)
        return fmt::format("{}", numbers()[row]);
    return notation == Notation::Scientific ? fmt::format("{:.9e}", numbers()[row])
                                            : fmt::format("{:.9g}", numbers()[row]);
}

Table::Table(std::initializer_list<Column> columns) {
    for (const Column& column : columns)
        add(column);
}

const Column* Table::find(std::string_view name) const {
    const auto found = std::ranges::find(columns_, name, &Column::name);
    return found == columns_.end() ? nullptr : &*found;
}

const Column& Table::operator[](std::string_view name) const {
    if (const Column* column = find(name))
        return *column;
    throw std::logic_error(fmt::format("a table has no column {}", name));
}

void Table::add(Column column) {
    if (!columns_.empty() && column.size() != rowCount())
        throw std::logic_error(fmt::format("the column {} is not as long as its table", column.name));
    columns_.push_back(std::move(column));
}

void Table::append(const Table& other) {
    const std::size_t before = rowCount(), after = before + other.rowCount();
    for (const Column& more : other.columns_) {
        auto own = std::ranges::find_if(columns_, [&](const Column& column) {
            return column.size() == before && column.heading() == more.heading();
        });
        if (own == columns_.end()) {
            own = columns_.insert(own, {more.name, more.unit, {}, more.notation});
            if (!more.holdsNumbers())
                own->cells = Column::Texts();
            padColumn(*own, before);
        }
        appendCells(*own, more);
    }
    for (Column& column : columns_)
        padColumn(column, after);
}

Table Table::rowsAt(std::span<const int> rows) const {
    Table chosen;
    for (const Column& column : columns_) {
        const auto choose = [&]<class Cell>(const std::vector<Cell>& cells) {
            std::vector<Cell> taken(rows.size());
            std::ranges::transform(rows, taken.begin(),
                                   [&](int row) { return row < 0 ? blankCell<Cell>() : cells[row]; });
            chosen.add({column.name, column.unit, std::move(taken), column.notation});
        };
        std::visit(choose, column.cells);
    }
    return chosen;
}

} // namespace hololoupe
