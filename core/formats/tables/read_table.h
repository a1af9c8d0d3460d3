#pragma once

#include "core/base/table.h"

#include <filesystem>

namespace hololoupe {

inline constexpr std::uint64_t maxTableBytes = std::uint64_t{2} << 30;

/// Any CSV with a header. Each heading is a column's name, and no column has a unit of its own. Errors name
/// the file, the line and the cause.
Table readTable(const std::filesystem::path& file);

/// The cells become numbers if all of them are, and none would lose a digit by it, as the label 007 would.
Column columnOfCells(std::string heading, Column::Texts cells, char decimalMark);

/// The column with this heading, or else the only one whose heading differs in no more than its case, spaces,
/// underscores and brackets. Null if there is none.
const Column* columnLike(const Table& table, const std::string& heading);

} // namespace hololoupe
