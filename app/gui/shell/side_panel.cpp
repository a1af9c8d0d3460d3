#include "app/gui/shell/side_panel.h"

#include "app/gui/widgets/section.h"
#include <QTimer>

namespace hololoupe {

SidePanel::SidePanel(ObservedDocument& document) : column_(new QVBoxLayout) {
    auto* sections = new QWidget;
    sections->setLayout(column_);
    column_->setContentsMargins(0, 0, 4, 0);
    column_->setSpacing(0);
    column_->addStretch();
    sections->setEnabled(false);
    connect(&document, &ObservedDocument::opened, sections, [sections] { sections->setEnabled(true); });

    setWidget(sections);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(fontMetrics().averageCharWidth() * 44);
}

void SidePanel::add(Section* section) {
    column_->insertWidget(column_->count() - 1, section);
}

void SidePanel::reveal(Section* section) {
    section->setOpen(true);
    // It scrolls once the section has been laid out.
    QTimer::singleShot(50, section, [this, section] { ensureWidgetVisible(section, 0, 0); });
}

} // namespace hololoupe
