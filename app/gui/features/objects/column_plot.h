#pragma once

#include "app/gui/features/objects/object_list.h"
#include "app/gui/widgets/plot.h"

#include <QComboBox>

namespace hololoupe {

/// Offers the columns of the objects' table, and keeps its choice while the table changes.
class ColumnChoice : public QComboBox {
    Q_OBJECT

public:
    ColumnChoice(const ObjectList& objects, const QString& name, const QString& usualColumn);

    /// Null while there is no table.
    const Column* column() const { return objects_.table().find(currentData().toString().toStdString()); }

private:
    const ObjectList& objects_;
    QString wanted_;
};

/// A histogram of one column, or a scatter plot of two. A click or a dragged box selects the objects there.
class ColumnPlot : public QWidget {
    Q_OBJECT

public:
    ColumnPlot(ObjectList& objects, Plot::Style style);

signals:
    /// The user has selected this one object.
    void chosen(std::size_t object);

private:
    Plot::Curve histogram(const Column& values) const;
    Plot::Curve scatter(const Column& across, const Column& up) const;
    void redraw();
    void selectIn(QRectF box);

    ObjectList& objects_;
    ColumnChoice *across_, *up_; ///< A histogram has no second.
    Plot* plot_;
};

} // namespace hololoupe
