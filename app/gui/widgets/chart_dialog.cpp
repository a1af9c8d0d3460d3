#include "app/gui/widgets/chart_dialog.h"

#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/form.h"
#include "app/paint/chart_file.h"
#include "app/paint/page.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace hololoupe {

ChartDialog::ChartDialog(const Chart& chart, QWidget* parent)
    : QDialog(parent), format_(new QComboBox), page_(new PageFields(false)) {
    setWindowTitle(tr("Export the plot"));
    format_->setObjectName("chartFormat");
    format_->addItem(tr("PDF: vectors and text"), ".pdf");
    format_->addItem(tr("SVG: vectors and text"), ".svg");
    format_->addItem(tr("PNG: pixels"), ".png");
    format_->addItem(tr("CSV: the plotted numbers"), ".csv");
    auto* preview = new ExportPreview;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* go = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);

    auto* form = new Form(this);
    form->addRow(preview);
    form->addRow(new QLabel(tr("Format")), format_);
    form->addRow(new QLabel(tr("Width")), page_);
    form->addRow(buttons);
    go->setDefault(true); // It takes effect only once the button is in the dialog.
    form->setSizeConstraint(QLayout::SetFixedSize);

    const auto showChart = [this, chart, preview, go] {
        page_->setEnabled(ending() != ".csv");
        try {
            page().validate();
            // All sizes follow the width, so a preview needs no more dots than it shows.
            preview->present(toQImage(paintChart(
                chart, {page().millimetres,
                        std::clamp(2 * preview->width() * 25.4 / page().millimetres, 72.0, 600.0)})));
            go->setEnabled(true);
        } catch (const Error& error) {
            preview->setText(explain(error));
            go->setEnabled(false);
        }
    };
    connect(page_, &PageFields::changed, this, showChart);
    connect(format_, &QComboBox::currentIndexChanged, this, showChart);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showChart();
}

} // namespace hololoupe
