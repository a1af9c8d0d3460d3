#pragma once

#include "app/gui/features/particles/feature.h"
#include "app/gui/widgets/column_choice.h"
#include "app/gui/widgets/hinted_panel.h"
#include "app/gui/widgets/number_table.h"
#include "app/gui/widgets/plot.h"

class QTabWidget;

namespace hololoupe {

/// The detections and the tracks as tables, the tracks in 3-D, and how they move.
class ParticlesPanel : public HintedPanel {
    Q_OBJECT

public:
    explicit ParticlesPanel(const ParticlesContext& context);

signals:
    /// The object that was chosen lies at this pixel.
    void wentTo(QPointF pixel);

private:
    void goTo(const Detection& detection);
    void fillDetections();
    void fillMotility();
    void showHistogram();
    void showSelection();

    const ParticlesContext& context_;
    QTabWidget *tables_, *plots_;
    NumberTable *detections_, *tracks_, *population_;
    ColumnChoice* counted_;
    Plot *histogram_, *displacement_;
};

} // namespace hololoupe
