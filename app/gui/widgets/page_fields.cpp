#include "app/gui/widgets/page_fields.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QSpinBox>

namespace hololoupe {
namespace {

constexpr int narrowestPage = 20;

} // namespace

PageFields::PageFields(bool mayKeepPixels) : millimetres_(new QSpinBox), dotsPerInch_(new QSpinBox) {
    millimetres_->setObjectName("pageWidth");
    millimetres_->setAccessibleName(tr("Width"));
    millimetres_->setToolTip(tr("A journal's column is about 85 mm wide, and its page 175 mm"));
    millimetres_->setRange(narrowestPage, 1000);
    millimetres_->setSingleStep(5);
    millimetres_->setSuffix(tr(" mm"));
    millimetres_->setValue(qRound(columnMillimetres));
    dotsPerInch_->setObjectName("pageResolution");
    dotsPerInch_->setAccessibleName(tr("Resolution"));
    dotsPerInch_->setRange(72, 2400);
    dotsPerInch_->setSingleStep(50);
    dotsPerInch_->setSuffix(tr(" dpi"));
    dotsPerInch_->setValue(qRound(Page().dotsPerInch));
    auto* own = new QCheckBox(tr("Its own pixels"));
    own->setObjectName("ownPixels");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(own);
    for (QSpinBox* field : {millimetres_, dotsPerInch_}) {
        row->addWidget(field, 1);
        connect(field, &QSpinBox::valueChanged, this, &PageFields::changed);
        connect(own, &QCheckBox::toggled, field, &QWidget::setDisabled);
    }
    connect(own, &QCheckBox::toggled, this, &PageFields::changed);
    own->setChecked(mayKeepPixels);
    own->setVisible(mayKeepPixels);
}

Page PageFields::page() const {
    return millimetres_->isEnabledTo(this) ? Page{1.0 * millimetres_->value(), 1.0 * dotsPerInch_->value()}
                                           : Page();
}

ExportPreview::ExportPreview() {
    setObjectName("exportPreview");
    setAccessibleName(tr("Preview"));
    setFixedSize(480, 360);
    setAlignment(Qt::AlignCenter);
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setBackgroundRole(QPalette::Dark);
    setAutoFillBackground(true);
}

void ExportPreview::present(const QImage& image) {
    QImage fitted = image.scaled(size() * devicePixelRatioF(), Qt::KeepAspectRatio, Qt::SmoothTransformation);
    fitted.setDevicePixelRatio(devicePixelRatioF());
    setPixmap(QPixmap::fromImage(fitted));
}

} // namespace hololoupe
