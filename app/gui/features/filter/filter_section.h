#pragma once

#include "app/gui/features/filter/feature.h"
#include "app/gui/features/recipe_section.h"
#include "app/gui/widgets/value_edit.h"

class QCheckBox;

namespace hololoupe {

/// The band-pass and the padding.
class FilterSection : public RecipeSection {
    Q_OBJECT

public:
    explicit FilterSection(const FilterContext& context);

private:
    ValueEdit::Apply setter(double Band::*end);
    void switchBand(bool isOn);
    void showRecipe();

    const FilterContext& context_;
    QCheckBox *filters_, *pads_;
    ValueEdit *low_, *high_;
    std::optional<Band> lastBand_;
};

} // namespace hololoupe
