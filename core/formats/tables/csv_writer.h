#pragma once

#include "core/base/table.h"
#include <filesystem>

namespace hololoupe {

/// With a header, and with text that a spreadsheet cannot take for a formula. Tabs suit the clipboard.
std::string formatTable(const Table& table, char separator = ',');
/// The first line of that.
std::string formatHeader(const Table& table, char separator = ',');

/// Writes the table as CSV, whole or not at all.
void writeTable(const std::filesystem::path& file, const Table& table);

/// False for a file that cannot be read.
bool startsWithHeaderOf(const std::filesystem::path& file, const Table& table);

} // namespace hololoupe
