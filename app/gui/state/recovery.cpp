#include "app/gui/state/recovery.h"

#include "app/gui/state/qt_text.h"
#include "core/document/recipe_file.h"

#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QUuid>

namespace hololoupe {

Recovery::Recovery(ObservedDocument& document, Notices& notices) : document_(document), notices_(notices) {
    delay_.setSingleShot(true);
    delay_.setInterval(1000);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keepCopy);
    connect(&document, &ObservedDocument::historyChanged, &delay_, [this] {
        if (!delay_.isActive())
            delay_.start();
    });
    connect(&document, &ObservedDocument::saved, this, &Recovery::keepCopy);
    connect(&document, &ObservedDocument::opened, this, &Recovery::keepCopy);
}

void Recovery::keepCopy() {
    try {
        keep(document_);
    } catch (const Error&) {
        notices_.show({"no-recovery", Notice::Kind::Warning,
                       tr("Unsaved edits would not survive a crash, since %1 cannot be written.")
                           .arg(toText(folder()))});
    }
}

} // namespace hololoupe
