#pragma once

#include "app/gui/features/measure/feature.h"
#include "app/gui/widgets/plot.h"
#include "core/base/table.h"

class QLabel;

namespace hololoupe {

/// The profile along the ruler and the statistics of the region, which follow the picture.
class MeasurePanel : public QWidget {
    Q_OBJECT

public:
    explicit MeasurePanel(const MeasureContext& context);

private:
    QWidget* withButtons(const QString& name, QLabel* title, QWidget* content, const Table& table);
    void exportTable(const QString& name, const Table& table);
    void measure();
    void showProfile(View view);
    void showStatistics(View view);
    void showEvent(QShowEvent* event) override;

    const MeasureContext& context_;
    Table profile_, statistics_;
    QLabel *profileTitle_, *statisticsTitle_, *numbers_, *hint_;
    Plot* plot_;
    QWidget *profileBox_, *statisticsBox_;
    bool isStale_ = false;
};

} // namespace hololoupe
