#include "app/gui/state/recovery.h"

#include "app/gui/state/qt_text.h"
#include "core/io/recipe_file.h"

#include <QDateTime>
#include <QDir>
#include <QSettings>
#include <QUuid>

namespace hololoupe {

Recovery::Recovery(Document& document, Notices& notices)
    : document_(document), notices_(notices),
      file_(folder() + "/" + QUuid::createUuid().toString(QUuid::Id128) + recipeExtension),
      lock_(file_ + ".lock") {
    delay_.setSingleShot(true);
    delay_.setInterval(1000);
    connect(&delay_, &QTimer::timeout, this, &Recovery::keepCopy);
    connect(&document.history(), &QUndoStack::indexChanged, &delay_, [this] {
        if (!delay_.isActive())
            delay_.start();
    });
    connect(&document, &Document::saved, this, &Recovery::keepCopy);
    connect(&document, &Document::opened, this, &Recovery::keepCopy);
}

Recovery::~Recovery() {
    QFile::remove(file_);
}

QString Recovery::folder() {
    return QFileInfo(QSettings().fileName()).absolutePath() + "/recovery";
}

void Recovery::keepCopy() {
    if (!document_.isModified()) {
        QFile::remove(file_);
        return;
    }
    try {
        QDir().mkpath(folder());
        QFile::setPermissions(folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        if (!lock_.isLocked())
            lock_.tryLock();
        savePrivateCopy(document_.recipe(), toPath(file_));
    } catch (const Error&) {
        notices_.show(
            {"no-recovery", Notice::Kind::Warning,
             tr("Unsaved edits would not survive a crash, since %1 cannot be written.").arg(folder())});
    }
}

void Recovery::takeOver(const std::filesystem::path& orphan) {
    if (QFile::exists(file_))
        QFile::remove(toText(orphan));
}

void Recovery::decline(const std::filesystem::path& orphan) {
    QFile::rename(toText(orphan), toText(orphan) + ".declined");
}

std::optional<Recovery::Orphan> Recovery::newestOrphan() const {
    constexpr int offeredDays = 14;
    for (const QFileInfo& file :
         QDir(folder()).entryInfoList({QString("*") + recipeExtension}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // Only the death of its process makes it stale.
        if (file.filePath() == file_ ||
            file.lastModified().daysTo(QDateTime::currentDateTime()) > offeredDays || !lock.tryLock())
            continue;
        try {
            return Orphan{toPath(file.filePath()), loadRecipe(toPath(file.filePath()))};
        } catch (const Error&) {
            continue; // Perhaps a newer version's, which can still have it.
        }
    }
    return std::nullopt;
}

} // namespace hololoupe
