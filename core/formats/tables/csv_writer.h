#pragma once

#include "core/base/table.h"
#include "core/platform/atomic_file.h"

#include <filesystem>

namespace hololoupe {

/// With a header, and with text that a spreadsheet cannot take for a formula. Tabs suit the clipboard.
std::string formatTable(const Table& table, char separator = ',');
/// The first line of that.
std::string formatHeader(const Table& table, char separator = ',');

/// Writes the table as CSV. The caller commits the file.
void writeTable(AtomicFile& output, const Table& table);

/// False for a file that cannot be read.
bool startsWithHeaderOf(const std::filesystem::path& file, const Table& table);

} // namespace hololoupe
