#pragma once

#include "core/base/table.h"
#include "core/base/warning.h"

#include <filesystem>
#include <optional>

namespace hololoupe {

/// What a batch has finished for one recording. It is kept in a hidden folder beside the output, so that
/// another run, or one that gathers the parts of a cluster, need not do it again.
class LedgerEntry {
public:
    struct Result {
        Table table;
        Warnings warnings;
        std::optional<double> z; ///< Where it was focused.
        std::vector<std::filesystem::path> files;
    };

    /// `output` is the batch's table or pattern.
    LedgerEntry(const std::filesystem::path& output, const std::filesystem::path& recording);

    /// There is nothing unless the same job has finished, and all its files are as it left them.
    std::optional<Result> find(std::string_view job) const;
    void keep(std::string_view job, const Result& result) const;

private:
    std::filesystem::path file_;
};

} // namespace hololoupe
