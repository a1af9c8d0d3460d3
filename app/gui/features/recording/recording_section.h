#pragma once

#include "app/gui/features/recipe_section.h"
#include "app/gui/features/recording/feature.h"
#include "app/gui/widgets/file_field.h"
#include "app/gui/widgets/value_edit.h"

class QComboBox;

namespace hololoupe {

/// How the stored frame becomes a hologram.
class RecordingSection : public RecipeSection {
    Q_OBJECT

public:
    explicit RecordingSection(const RecordingContext& context);

private:
    void showRecipe();

    const RecordingContext& context_;
    QWidget* background_;
    FileField* dark_;
    ValueEdit *window_, *rate_;

    QComboBox *mode_, *channel_, *mosaic_;
};

} // namespace hololoupe
