#include "app/gui/widgets/save_dialog.h"

#include "app/gui/state/preferences.h"
#include "app/gui/state/qt_text.h"
#include "core/document/output_guard.h"
#include "core/document/recipe_file.h"
#include "core/formats/frame_names.h"

#include <QFileDialog>
#include <QMessageBox>

namespace hololoupe {

std::filesystem::path askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedPath,
                                     const QStringList& endings) {
    QString file = suggestedPath + endings.front();
    while (true) {
        file = QFileDialog::getSaveFileName(parent, title, file, "*" + endings.join(" *"));
        if (file.isEmpty() || std::ranges::any_of(endings, [&](const QString& ending) {
                return file.endsWith(ending, Qt::CaseInsensitive);
            }))
            return toPath(file);
        // Qt's own default suffix would take "z28.5um" for a name that has one.
        file += endings.front();
        if (!QFile::exists(file))
            return toPath(file);
        // Asked again under the full name, so that the dialog can warn about replacing it.
    }
}

std::filesystem::path askWhereToExport(QWidget* parent, const QString& title, const QString& suggestedName,
                                       const QStringList& endings) {
    std::filesystem::path file =
        askWhereToSave(parent, title, preferences::exportFolder() + "/" + suggestedName, endings);
    if (!file.empty())
        preferences::setExportFolder(toText(file.parent_path()));
    return file;
}

bool mayReplaceOthers(QWidget* parent, std::vector<std::filesystem::path> files,
                      const std::filesystem::path& named) {
    std::erase_if(files, [&](const std::filesystem::path& file) {
        std::error_code absent;
        return file == named || !exists(file, absent) ||
               (file == recipeFileBeside(named) && !isForeignFile(file));
    });
    if (files.empty())
        return true;
    QMessageBox question(QMessageBox::Warning, QObject::tr("Replace files"), {},
                         QMessageBox::Yes | QMessageBox::Cancel, parent);
    question.setTextFormat(Qt::PlainText);
    question.setText(
        QObject::tr("The export would replace %1. Go on?").arg(QString::fromStdString(someNamesOf(files))));
    if (std::ranges::any_of(files, isForeignFile))
        question.setInformativeText(
            QObject::tr("Not all of them were made by HoloLoupe: they may be recordings."));
    question.setDefaultButton(QMessageBox::Cancel);
    return question.exec() == QMessageBox::Yes;
}

} // namespace hololoupe
