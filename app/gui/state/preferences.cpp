#include "app/gui/state/preferences.h"

#include "app/gui/state/qt_text.h"
#include "core/base/naming_file.h"
#include "core/platform/atomic_file.h"
#include "core/recipe/recipe.h"

#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace hololoupe::preferences {
namespace {

void writeOptics(QSettings& settings, const Optics& optics) {
    settings.setValue("wavelength", optics.wavelength);
    settings.setValue("pixel", optics.pixel);
    settings.setValue("pixelY", optics.pixelY);
    settings.setValue("magnification", optics.magnification);
    settings.setValue("index", optics.index);
}

std::optional<Optics> readOptics(const QSettings& settings) {
    const Optics optics{settings.value("wavelength").toDouble(),
                        settings.value("pixel").toDouble(),
                        settings.value("magnification", 1).toDouble(),
                        settings.value("index", 1).toDouble(),
                        0,
                        settings.value("pixelY").toDouble()};
    try {
        validate(Recipe{.optics = optics});
    } catch (const Error&) {
        return std::nullopt;
    }
    return optics.known() ? std::optional(optics) : std::nullopt;
}

QString presetsFile() {
    return QFileInfo(QSettings().fileName()).absolutePath() + "/presets.json";
}

} // namespace

std::optional<Optics> lastOptics() {
    QSettings settings;
    settings.beginGroup("lastOptics");
    return readOptics(settings);
}

void setLastOptics(const Optics& optics) {
    QSettings settings;
    settings.beginGroup("lastOptics");
    if (optics.known())
        writeOptics(settings, optics);
}

QString lastFolder() {
    return QSettings().value("lastFolder", QDir::homePath()).toString();
}

void setLastFolder(const QString& folder) {
    QSettings().setValue("lastFolder", folder);
}

QString exportFolder() {
    const QString folder = QSettings().value("exportFolder").toString();
    return QFileInfo(folder).isDir() ? folder : lastFolder();
}

void setExportFolder(const QString& folder) {
    QSettings().setValue("exportFolder", folder);
}

QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

void addRecentFile(const QString& file) {
    QStringList files = recentFiles();
    files.removeAll(file);
    files.prepend(file);
    QSettings().setValue("recentFiles", files.mid(0, 10));
}

Presets presets() {
    QFile file(presetsFile());
    return namingFile(toPath(file.fileName()), [&] {
        if (file.exists() && !file.open(QIODevice::ReadOnly))
            throw Error("{}", file.errorString().toStdString());
        return file.exists() ? presetsFromJson(file.readAll().toStdString()) : Presets();
    });
}

void setPresets(const Presets& presets) {
    QDir().mkpath(QFileInfo(presetsFile()).absolutePath());
    AtomicFile file(toPath(presetsFile()));
    file.write(presetsToJson(presets));
    file.commit();
}

} // namespace hololoupe::preferences
