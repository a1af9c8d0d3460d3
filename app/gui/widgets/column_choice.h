#pragma once

#include "core/base/table.h"

#include <QComboBox>

namespace hololoupe {

/// Offers the numbers of a table, and keeps its choice while the table changes.
class ColumnChoice : public QComboBox {
    Q_OBJECT
public:
    /// Until the user has chosen, it takes the first of the usual columns that is there.
    ColumnChoice(const QString& name, QStringList usualColumns);

    /// Without a signal.
    void offer(const Table& table, const QStringList& leftOut = {});
    /// Null if the table lacks the chosen column.
    const Column* columnIn(const Table& table) const {
        return table.find(currentData().toString().toStdString());
    }

private:
    QStringList wanted_;
};

} // namespace hololoupe
