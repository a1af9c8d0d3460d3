// Cleans as CSV, for a spreadsheet or a script.
#pragma once

#include "core/base/table.h"
#include "core/recipe/clean.h"

#include <filesystem>

namespace hololoupe {

Table tableOf(std::span<const Clean> cleans);

/// It needs the columns x_px, y_px and z_um. A row without a radius takes the object that lies there, by its
/// outline. Errors name the file, the line and the cause.
std::vector<Clean> readCleans(const std::filesystem::path& file, CleanKind usualKind);

} // namespace hololoupe
