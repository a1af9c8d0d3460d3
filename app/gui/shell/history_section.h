#pragma once

#include "app/gui/state/observed_document.h"
#include "app/gui/widgets/section.h"
#include <QListWidget>

namespace hololoupe {

/// Every edit; a click goes back or forward to it.
class HistorySection : public Section {
    Q_OBJECT

public:
    explicit HistorySection(ObservedDocument& document) : Section("history", tr("History"), false) {
        auto* list = new QListWidget;
        list->setAccessibleName(tr("History"));
        list->setFixedHeight(fontMetrics().height() * 8);
        form().addRow(list);
        connect(list, &QListWidget::currentRowChanged, this,
                [&document](int row) { document.goToStep(row); });
        connect(&document, &ObservedDocument::historyChanged, this,
                [list, &history = document.history()] { showSteps(*list, history); });
    }

private:
    /// The rows are kept and renamed, since a click on one may be what led here.
    static void showSteps(QListWidget& list, const History& history) {
        const QSignalBlocker quiet(list);
        while (list.count() > history.count() + 1)
            delete list.takeItem(list.count() - 1);
        while (list.count() <= history.count())
            list.addItem(tr("As opened"));
        for (int step = 0; step < history.count(); ++step)
            list.item(step + 1)->setText(QString::fromStdString(history.steps()[step].name));
        list.setCurrentRow(history.index());
    }
};

} // namespace hololoupe
