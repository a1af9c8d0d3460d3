#pragma once

#include "app/gui/features/particles/feature.h"
#include "app/gui/widgets/number_table.h"
#include "app/gui/widgets/plot.h"

#include <QSplitter>

class QTabWidget;

namespace hololoupe {

/// The detections and the tracks as tables, the tracks in 3-D, and how the selected one moves.
class ParticlesPanel : public QSplitter {
    Q_OBJECT

public:
    explicit ParticlesPanel(const ParticlesContext& context);

signals:
    /// The object that was chosen lies at this pixel.
    void wentTo(QPointF pixel);

private:
    void goTo(const Detection& detection);
    void fillTables();
    void showSelection();

    const ParticlesContext& context_;
    QTabWidget* tables_;
    NumberTable *detections_, *tracks_;
    Plot* displacement_;
};

} // namespace hololoupe
