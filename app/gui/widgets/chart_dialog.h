#pragma once

#include "app/gui/widgets/page_fields.h"
#include "app/paint/chart.h"

#include <QComboBox>
#include <QDialog>

namespace hololoupe {

/// Asks for the format and the size of a plot, and shows it as it will be printed.
class ChartDialog : public QDialog {
    Q_OBJECT
public:
    ChartDialog(const Chart& chart, QWidget* parent);

    QString ending() const { return format_->currentData().toString(); }
    Page page() const { return page_->page(); }

private:
    QComboBox* format_;
    PageFields* page_;
};

} // namespace hololoupe
