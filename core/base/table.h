#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hololoupe {

/// One quantity of a result, with a cell for each row.
struct Column {
    using Numbers = std::vector<double>;
    using Texts = std::vector<std::string>;

    /// Documents store these by their numbers.
    enum class Notation {
        Rounded,    ///< Nine digits hold any float, and hide the last bits of a length in another unit.
        Exact,      ///< For counts, and for numbers that are only passed on. NaN is an empty cell.
        Optional,   ///< Like Rounded, but NaN is an empty cell.
        Scientific, ///< With nine decimals.
    };

    std::string name;
    std::string unit; ///< In ASCII, as in "um2" or "um_per_s". It is empty for a count or a ratio.
    std::variant<Numbers, Texts> cells;
    Notation notation = Notation::Rounded;

    /// The name and the unit, as in "x_um".
    std::string heading() const { return unit.empty() ? name : name + '_' + unit; }
    std::size_t size() const;
    bool holdsNumbers() const { return std::holds_alternative<Numbers>(cells); }
    const Numbers& numbers() const { return std::get<Numbers>(cells); }
    bool isBlank(std::size_t row) const;
    /// Numbers have a decimal point in every locale.
    std::string textAt(std::size_t row) const;
};

/// A result as named columns with units. CSV, JSON, Python and the window all take this.
class Table {
public:
    Table() = default;
    Table(std::initializer_list<Column> columns);

    const std::vector<Column>& columns() const { return columns_; }
    std::size_t rowCount() const { return columns_.empty() ? 0 : columns_.front().size(); }
    bool isEmpty() const { return rowCount() == 0; }
    /// Null if no column has this name, which is given without its unit.
    const Column* find(std::string_view name) const;
    /// The column must exist.
    const Column& operator[](std::string_view name) const;

    /// The column must be as long as the others.
    void add(Column column);
    /// Appends the other table's rows. Columns are matched by their headings, and what one table lacks is
    /// left blank.
    void append(const Table& other);
    /// These rows in this order. A negative index gives a blank row.
    Table rowsAt(std::span<const int> rows) const;

private:
    std::vector<Column> columns_;
};

/// A column with one number for each of the items.
template <class Items, class Number>
Column columnOf(std::string name, std::string unit, const Items& items, Number number,
                Column::Notation notation = Column::Notation::Rounded) {
    Column::Numbers numbers;
    numbers.reserve(items.size());
    for (const auto& item : items)
        numbers.push_back(static_cast<double>(std::invoke(number, item)));
    return {std::move(name), std::move(unit), std::move(numbers), notation};
}

} // namespace hololoupe
