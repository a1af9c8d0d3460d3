#pragma once

#include "app/gui/features/measure/feature.h"

#include <QWidget>

namespace hololoupe {

/// The XZ and YZ slices through the slice point, with the nearest plane at the top.
class SlicesPanel : public QWidget {
    Q_OBJECT

public:
    explicit SlicesPanel(const MeasureContext& context);

private:
    class Slice;

    void cut();
    void showEvent(QShowEvent* event) override;

    const MeasureContext& context_;
    std::array<Slice*, 2> slices_;
    Snapshot asked_, shown_;
};

} // namespace hololoupe
