#pragma once

#include "app/gui/state/workbench.h"
#include "app/gui/widgets/section.h"
#include "app/gui/widgets/value_edit.h"

namespace hololoupe {

class OpticsSection : public Section {
    Q_OBJECT

public:
    explicit OpticsSection(Workbench& bench);

private:
    ValueEdit::Apply setter(double Optics::*member, const QString& editName);
    void showRecipe();

    Workbench& bench_;
    ValueEdit *wavelength_, *pixel_, *pixelY_, *magnification_, *index_, *source_;
    QLabel *summary_, *origin_;
    Optics shown_; ///< Those that an edit or an undo leaves are the ones to offer for the next file.
};

} // namespace hololoupe
