#pragma once

#include "core/base/table.h"
#include "core/platform/atomic_file.h"
#include "core/recipe/recipe.h"

#include <nlohmann/json.hpp>

namespace hololoupe {

/// How a table or a plot was made.
struct Origin {
    std::string job; ///< As the command line names it.
    Recipe recipe;
    nlohmann::json options =
        nlohmann::json::object(); ///< By the names of that command's options. It names no folder.
};

/// Adds a further job to the origin that a file has recorded, if it has.
Origin originAfter(const std::filesystem::path& source, std::string job, nlohmann::json options);

/// ASCII JSON, with paths relative to the file.
std::string recordOf(const Origin& origin, const std::filesystem::path& file);

/// Commits the file, and its record as NAME.hololoupe beside it. The record replaces only an earlier record.
void commitWithRecord(AtomicFile& output, const std::filesystem::path& file, std::string_view record);

/// Writes the table as CSV with its record, whole or not at all.
void exportTable(const std::filesystem::path& file, const Table& table, const Origin& origin);

} // namespace hololoupe
