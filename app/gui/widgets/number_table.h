#pragma once

#include <QAbstractTableModel>
#include <QTableView>

#include <functional>
#include <optional>

#include "core/base/table.h"

namespace hololoupe {

/// A sortable table of numbers that live elsewhere. It copies none, so a million rows cost little.
class NumberTable : public QTableView {
    Q_OBJECT

public:
    struct Column {
        QString title;
        int decimals;
        std::function<double(std::size_t item)> value; ///< NaN for an empty cell.
        std::function<QString(std::size_t item)> text; ///< If it is given, it takes the place of the value.
    };

    NumberTable();

    /// Call it whenever the items have changed. The sorting and the scrolling stay.
    void setItems(std::size_t count, std::vector<Column> columns);
    /// The same for a copy of these columns, each as wide as it needs.
    void setColumns(const std::vector<hololoupe::Column>& columns);
    /// Without a signal.
    void showSelected(std::optional<std::size_t> item);
    void showSelected(const std::vector<std::size_t>& items);
    std::vector<std::size_t> selectedItems() const;

signals:
    /// The user has gone to this item's row.
    void chosen(std::size_t item);
    void selectedByUser();

private:
    class Model;

    Model* model_;
    std::vector<std::size_t> selected_;
    bool isFollowing_ = false;
};

} // namespace hololoupe
