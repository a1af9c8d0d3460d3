#pragma once

#include "app/gui/features/phase/feature.h"
#include "app/gui/features/recipe_section.h"

class QToolButton;

namespace hololoupe {

/// How the hologram becomes a wave, and how that is propagated. It shows the controls of the mode in use.
class WaveSection : public RecipeSection {
    Q_OBJECT

public:
    explicit WaveSection(const PhaseContext& context);

private:
    void addSideband();
    void addShifts();
    void takeSteps();
    void showState();

    const PhaseContext& context_;

    ValueEdit *carrierX_, *carrierY_, *radius_, *setFrames_;
    QLineEdit* steps_;
    QCheckBox* removesTwin_;
    QToolButton* findAgain_;
};

} // namespace hololoupe
