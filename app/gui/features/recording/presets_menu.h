#pragma once

#include "app/gui/features/recording/feature.h"
#include "core/recipe/presets.h"

#include <QMenu>

namespace hololoupe {

/// Applies, saves and deletes named optics.
class PresetsMenu : public QMenu {
    Q_OBJECT

public:
    PresetsMenu(const RecordingContext& context, QWidget* parent);

private:
    void fill();
    void apply(const Optics& optics);
    void saveCurrent();
    void change(const std::function<void(Presets&)>& how);

    const RecordingContext& context_;
    QMenu* deletions_;
};

} // namespace hololoupe
