#pragma once

#include <QGridLayout>
#include <QWidget>

namespace hololoupe {

/// Rows of labelled fields that can be hidden. Qt 6.4's QFormLayout reads out of bounds once rows are hidden.
class Form : public QGridLayout {
public:
    explicit Form(QWidget* parent) : QGridLayout(parent) { setColumnStretch(1, 1); }

    void addRow(QWidget* label, QWidget* field) {
        addWidget(label, rows_, 0);
        addWidget(field, rows_++, 1);
    }
    void addRow(QWidget* widget) { addWidget(widget, rows_++, 0, 1, 2); }
    void addRow(QLayout* layout) { addLayout(layout, rows_++, 0, 1, 2); }

    /// With its label.
    void showField(QWidget* field, bool isShown) {
        itemAt(indexOf(field) - 1)->widget()->setVisible(isShown);
        field->setVisible(isShown);
    }

private:
    int rows_ = 0;
};

} // namespace hololoupe
