#pragma once

#include "app/gui/features/regions/feature.h"
#include "app/gui/widgets/column_choice.h"

#include <QLabel>

namespace hololoupe {

/// One column of the film's measurements over time, with a curve for each region.
class SeriesPlot : public QWidget {
    Q_OBJECT
public:
    SeriesPlot(const RegionsContext& context, QAction* measureFilm);

private:
    void takeSeries();
    void redraw();
    void showState();

    const RegionsContext& context_;
    ColumnChoice* column_;
    Plot* plot_;
    QLabel* outdated_;
    QWidget* export_;
};

/// The columns that only say where and when a region was measured.
inline const QStringList placeColumns = {"frame", "time",  "quantity", "x",     "y",
                                         "z",     "width", "height",   "pixels"};

} // namespace hololoupe
