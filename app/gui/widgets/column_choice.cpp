#include "app/gui/widgets/column_choice.h"

#include "app/paint/chart.h"

namespace hololoupe {

ColumnChoice::ColumnChoice(const QString& name, QStringList usualColumns) : wanted_(std::move(usualColumns)) {
    setObjectName(name);
    setAccessibleName(tr("Column"));
    setMaxVisibleItems(24);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(9);
    connect(this, &QComboBox::activated, this, [this] { wanted_.prepend(currentData().toString()); });
}

void ColumnChoice::offer(const Table& table, const QStringList& leftOut) {
    const QSignalBlocker quiet(this);
    clear();
    for (const Column& column : table.columns())
        if (const QString name = QString::fromStdString(column.name);
            column.holdsNumbers() && !leftOut.contains(name))
            addItem(titleOf(column), name);
    const auto first =
        std::ranges::find_if(wanted_, [this](const QString& name) { return findData(name) >= 0; });
    setCurrentIndex(first == wanted_.end() ? 0 : findData(*first));
}

} // namespace hololoupe
