#include "app/gui/features/recording/presets_menu.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "app/gui/widgets/value_edit.h"

#include <QInputDialog>

namespace hololoupe {

PresetsMenu::PresetsMenu(const RecordingContext& context, QWidget* parent)
    : QMenu(parent), context_(context), deletions_(new QMenu(tr("&Delete"), this)) {
    setObjectName("presets");
    connect(this, &QMenu::aboutToShow, this, &PresetsMenu::fill);
}

void PresetsMenu::fill() {
    clear();
    deletions_->clear();
    try {
        for (const auto& [name, optics] : preferences::presets()) {
            const QString title = QString::fromStdString(name).replace("&", "&&");
            QAction* use = addAction(title, this, [this, chosen = optics] { apply(chosen); });
            use->setCheckable(true);
            use->setChecked(optics == context_.document.recipe().optics.inPlaneWave());
            deletions_->addAction(
                title, this, [this, key = name] { change([&](Presets& presets) { presets.erase(key); }); });
        }
    } catch (const Error& error) {
        context_.notices.fail(tr("Could not read the presets: %1").arg(explain(error)));
    }
    addSeparator();
    ValueEdit::finishTyping();
    addAction(tr("&Save These Optics As…"), this, &PresetsMenu::saveCurrent)
        ->setEnabled(context_.document.recipe().optics.known());
    addMenu(deletions_)->setEnabled(!deletions_->isEmpty());
}

void PresetsMenu::apply(const Optics& optics) {
    context_.editor.edit(tr("Apply a preset"), [&](Recipe& recipe) {
        const double source = recipe.optics.sourceDistance;
        recipe.optics = optics;
        recipe.optics.sourceDistance = source;
    });
}

void PresetsMenu::saveCurrent() {
    const QString name =
        QInputDialog::getText(parentWidget(), tr("Save a preset"), tr("Name of this set-up")).trimmed();
    if (!name.isEmpty())
        change([&](Presets& presets) {
            presets[name.toStdString()] = context_.document.recipe().optics.inPlaneWave();
        });
}

void PresetsMenu::change(const std::function<void(Presets&)>& how) {
    try {
        Presets presets = preferences::presets();
        how(presets);
        preferences::setPresets(presets);
    } catch (const Error& error) {
        context_.notices.fail(tr("Could not change the presets: %1").arg(explain(error)));
    }
}

} // namespace hololoupe
