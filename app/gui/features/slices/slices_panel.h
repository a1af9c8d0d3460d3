#pragma once

#include "app/gui/features/slices/feature.h"

#include <QWidget>

namespace hololoupe {

/// The XZ and YZ slices through the slice point, with the nearest plane at the top.
class SlicesPanel : public QWidget {
    Q_OBJECT

public:
    explicit SlicesPanel(const SlicesContext& context);

private:
    class Slice;

    void cut();
    void showEvent(QShowEvent* event) override;

    const SlicesContext& context_;
    std::array<Slice*, 2> slices_;
    Snapshot asked_, shown_;
};

} // namespace hololoupe
