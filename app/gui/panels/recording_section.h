#pragma once

#include "app/gui/state/workbench.h"
#include "app/gui/widgets/file_field.h"
#include "app/gui/widgets/section.h"
#include "app/gui/widgets/value_edit.h"

class QCheckBox;
class QComboBox;

namespace hololoupe {

/// How the stored frame becomes a hologram.
class RecordingSection : public Section {
    Q_OBJECT

public:
    explicit RecordingSection(Workbench& bench);

private:
    void showRecipe();

    Workbench& bench_;
    QWidget* background_;
    FileField* dark_;
    ValueEdit *window_, *pedestal_;
    QCheckBox* flicker_;
    QComboBox *mode_, *channel_, *mosaic_;
};

} // namespace hololoupe
