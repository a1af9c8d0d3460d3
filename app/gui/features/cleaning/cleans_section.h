#pragma once

#include "app/gui/features/cleaning/cleans_menu.h"
#include "app/gui/features/cleaning/cleans_model.h"
#include "app/gui/widgets/section.h"
#include "app/gui/widgets/value_edit.h"

class QCheckBox;
class QComboBox;
class QListView;

namespace hololoupe {

/// The list of cleans, and the properties of the selected ones.
class CleansSection : public Section {
    Q_OBJECT

public:
    CleansSection(const CleaningContext& context, CleansMenu& menu);

private:
    ValueEdit::Apply setter(const QString& editName, void (*set)(Clean&, double));
    void takeSelection();
    void showSelection();

    const CleaningContext& context_;
    QLabel* emptyHint_;
    CleansModel* model_;
    QListView* list_;
    QComboBox* kind_;
    ValueEdit *x_, *y_, *z_, *radius_;
    QWidget *kindRow_, *placeRow_;
    QCheckBox* everywhere_;
    bool isShowing_ = false; ///< The list is being made to follow the selection.
};

} // namespace hololoupe
