#pragma once

#include "app/gui/features/phase/feature.h"
#include "app/gui/features/recipe_section.h"

class QToolButton;

namespace hololoupe {

/// Flattening, unwrapping and units. It is there while a phase is shown.
class PhaseSection : public RecipeSection {
    Q_OBJECT

public:
    explicit PhaseSection(const PhaseContext& context);

private:
    void addRegions();
    void addUnit();
    void showState();

    const PhaseContext& context_;

    QComboBox *order_, *unit_;
    QWidget* regions_;
    QLabel* regionCount_;
    QToolButton* clearRegions_;
};

} // namespace hololoupe
