#pragma once

#include "app/gui/features/recipe_section.h"
#include "app/gui/features/recording/feature.h"
#include "app/gui/widgets/value_edit.h"

namespace hololoupe {

class OpticsSection : public RecipeSection {
    Q_OBJECT

public:
    explicit OpticsSection(const RecordingContext& context);

private:
    ValueEdit::Apply setter(double Optics::*member, const QString& editName);
    void showRecipe();

    const RecordingContext& context_;
    ValueEdit *wavelength_, *pixel_, *pixelY_, *magnification_, *index_, *source_;
    QLabel *summary_, *origin_;
    Optics shown_; ///< Those that an edit or an undo leaves are the ones to offer for the next file.
};

} // namespace hololoupe
