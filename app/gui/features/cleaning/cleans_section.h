#pragma once

#include "app/gui/features/cleaning/feature.h"
#include "app/gui/widgets/section.h"
#include "app/gui/widgets/value_edit.h"

class QCheckBox;
class QComboBox;
class QListView;

namespace hololoupe {

/// The list of cleans, and the properties of the selected one.
class CleansSection : public Section {
    Q_OBJECT

public:
    explicit CleansSection(const CleaningContext& context);

private:
    ValueEdit::Apply setter(double Clean::*member, const QString& editName);
    void showSelection();

    const CleaningContext& context_;
    QLabel* emptyHint_;
    QListView* list_;
    QComboBox* kind_;
    ValueEdit *z_, *radius_;
    QWidget* kindRow_;
    QCheckBox* everywhere_;
};

} // namespace hololoupe
