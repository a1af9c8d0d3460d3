#pragma once

#include "app/gui/features/exporter.h"
#include "app/gui/features/objects/object_list.h"
#include "app/gui/widgets/column_choice.h"
#include "app/gui/widgets/plot.h"

namespace hololoupe {

/// A histogram of one column, or a scatter plot of two. A click or a dragged box selects the objects there.
class ColumnPlot : public QWidget {
    Q_OBJECT

public:
    ColumnPlot(ObjectList& objects, Exporter& exporter, Chart::Style style);

signals:
    /// The user has selected this one object.
    void chosen(std::size_t object);

private:
    void drawHistogram(const Column& values);
    void drawScatter(const Column& across, const Column& up);
    void redraw();
    void selectIn(QRectF box);

    ObjectList& objects_;
    ColumnChoice *across_, *up_; ///< A histogram has no second.
    Plot* plot_;
};

} // namespace hololoupe
