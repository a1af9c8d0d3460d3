#include "app/gui/widgets/number_table.h"
#include "app/paint/chart.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <cmath>
#include <numeric>

namespace hololoupe {

namespace {

/// Enough to show the largest value to four digits.
int decimalsFor(const Column& column) {
    double largest = 0;
    for (const double value : column.numbers())
        largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
    if (column.notation == Column::Notation::Exact || largest == 0)
        return 0;
    return std::clamp(3 - static_cast<int>(std::floor(std::log10(largest))), 0, 5);
}

} // namespace

class NumberTable::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setItems(std::size_t count, std::vector<Column> columns) {
        // New values in the same rows and columns must not end a double-click or a drag.
        const bool keepsShape = count > 0 && count == items_.size() && sortColumn_ < 0 &&
                                std::ranges::equal(columns, columns_, {}, &Column::title, &Column::title);
        if (keepsShape) {
            columns_ = std::move(columns);
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
            return;
        }
        beginResetModel();
        columns_ = std::move(columns);
        items_.resize(count);
        arrange();
        rows_.resize(count);
        for (int row = 0; row < std::ssize(items_); ++row)
            rows_[items_[row]] = row;
        endResetModel();
    }

    std::size_t itemAt(int row) const { return items_.at(row); }
    int rowOf(std::size_t item) const { return item < rows_.size() ? rows_[item] : -1; }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(items_.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(columns_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::TextAlignmentRole)
            return QVariant::fromValue((columns_[index.column()].text ? Qt::AlignLeft : Qt::AlignRight) |
                                       Qt::AlignVCenter);
        if (role != Qt::DisplayRole)
            return {};
        const Column& column = columns_[index.column()];
        if (column.text)
            return column.text(items_[index.row()]);
        const double value = column.value(items_[index.row()]);
        return std::isnan(value) ? QString() : QString::number(value, 'f', column.decimals);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? columns_.at(section).title
                                                                        : QVariant();
    }

    void sort(int column, Qt::SortOrder order) override {
        sortColumn_ = column;
        sign_ = order == Qt::AscendingOrder ? 1 : -1;
        setItems(items_.size(), columns_);
    }

private:
    void arrange() {
        std::iota(items_.begin(), items_.end(), 0);
        if (sortColumn_ < 0 || sortColumn_ >= std::ssize(columns_))
            return;
        if (const auto& text = columns_[sortColumn_].text) {
            std::ranges::stable_sort(items_, [&](std::size_t one, std::size_t other) {
                return sign_ * text(one).localeAwareCompare(text(other)) < 0;
            });
            return;
        }
        std::vector<double> keys(items_.size());
        for (const std::size_t item : items_) {
            const double value = columns_[sortColumn_].value(item);
            keys[item] = std::isnan(value) ? HUGE_VAL : sign_ * value;
        }
        std::ranges::stable_sort(items_, {}, [&](std::size_t item) { return keys[item]; });
    }

    std::vector<Column> columns_;
    std::vector<std::size_t> items_; ///< By row.
    std::vector<int> rows_;          ///< By item.
    int sortColumn_ = -1;
    double sign_ = 1;
};

NumberTable::NumberTable() : model_(new Model(this)) {
    setModel(model_);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 3);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(
        horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this] { showSelected(selected_); },
        Qt::QueuedConnection);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!isFollowing_)
                    emit selectedByUser();
                if (!isFollowing_ && !rows.isEmpty())
                    emit chosen(model_->itemAt(rows.first().top()));
            });
}

void NumberTable::setItems(std::size_t count, std::vector<Column> columns) {
    const int scrolled = verticalScrollBar()->value();
    selected_.clear();
    model_->setItems(count, std::move(columns));
    verticalScrollBar()->setValue(scrolled);
}

void NumberTable::setColumns(const std::vector<hololoupe::Column>& columns) {
    std::vector<Column> shown;
    for (const hololoupe::Column& column : columns) {
        const auto cells = std::make_shared<const hololoupe::Column>(column);
        if (column.holdsNumbers())
            shown.push_back({titleOf(column), decimalsFor(column),
                             [cells](std::size_t item) { return cells->numbers()[item]; }});
        else
            shown.push_back({.title = titleOf(column), .text = [cells](std::size_t item) {
                                 return QString::fromStdString(cells->textAt(item));
                             }});
    }
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setResizeContentsPrecision(20);
    setItems(columns.empty() ? 0 : columns.front().size(), std::move(shown));
}

void NumberTable::showSelected(std::optional<std::size_t> item) {
    showSelected(item ? std::vector{*item} : std::vector<std::size_t>());
}

void NumberTable::showSelected(const std::vector<std::size_t>& items) {
    selected_ = items;
    const QScopedValueRollback following(isFollowing_, true);
    QItemSelection rows;
    for (const std::size_t item : selected_)
        rows.select(model_->index(model_->rowOf(item), 0), model_->index(model_->rowOf(item), 0));
    if (rows.size() == 1)
        selectionModel()->setCurrentIndex(rows.front().topLeft(), QItemSelectionModel::NoUpdate);
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

std::vector<std::size_t> NumberTable::selectedItems() const {
    std::vector<std::size_t> items;
    for (const QModelIndex& row : selectionModel()->selectedRows())
        items.push_back(model_->itemAt(row.row()));
    return items;
}

} // namespace hololoupe
