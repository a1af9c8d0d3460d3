// What is remembered from one run to the next. All of it has a default, so a read-only home does no harm.
#pragma once

#include "core/recipe/presets.h"

#include <QStringList>

#include <optional>

namespace hololoupe::preferences {

/// They are offered for a file that tells none, and never taken unasked.
std::optional<Optics> lastOptics();
/// Optics that are not complete are not kept.
void setLastOptics(const Optics& optics);

QString lastFolder();
void setLastFolder(const QString& folder);

/// It is the folder of the last recording until something has been exported.
QString exportFolder();
void setExportFolder(const QString& folder);

/// The newest first.
QStringList recentFiles();
void addRecentFile(const QString& file);

/// Presets are the user's work, so these two throw rather than lose any.
Presets presets();
void setPresets(const Presets& presets);

} // namespace hololoupe::preferences
