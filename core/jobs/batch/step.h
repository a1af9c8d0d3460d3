#pragma once

#include "core/jobs/batch/batch.h"
#include "core/jobs/batch/ledger.h"

namespace hololoupe {

/// The job's name and options. They tell a finished recording from one that was done in another way.
Origin originOfBatch(const BatchRequest& request);

void makeFolderFor(const std::filesystem::path& file);

/// Does the batch's job for one recording.
LedgerEntry::Result runBatchStep(Engine& engine, const BatchRequest& request, const OutputGuard& guard,
                                 const BatchInput& input, const OpenRecipe& opened, Subject subject,
                                 const Progress& progress);

} // namespace hololoupe
