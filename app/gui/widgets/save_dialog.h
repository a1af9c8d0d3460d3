#pragma once

#include <QWidget>

#include "app/gui/features/export/export_dialog.h"
#include <filesystem>
#include <vector>

namespace hololoupe {

/// Asks for a file that ends in one of `endings`, such as ".tif"; the first is added to a name that lacks
/// one. Empty when cancelled.
std::filesystem::path askWhereToSave(QWidget* parent, const QString& title, const QString& suggestedPath,
                                     const QStringList& endings);
/// The same, starting in the folder of the last export.
std::filesystem::path askWhereToExport(QWidget* parent, const QString& title, const QString& suggestedName,
                                       const QStringList& endings);

/// Asks before an export replaces files besides the one that was named, such as those of a numbered series.
bool mayReplaceOthers(QWidget* parent, std::vector<std::filesystem::path> files,
                      const std::filesystem::path& named);

} // namespace hololoupe
