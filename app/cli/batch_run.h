#pragma once

#include "app/cli/command.h"
#include "app/options/recipe_options.h"

namespace hololoupe::cli {

/// Does a command's job for each recording of --each, and tells each on standard error as it ends.
Report runEach(const RecipeOptions& options, BatchJob job, const std::filesystem::path& output,
               const std::stop_token& stop, Doubts& doubts);

/// What --digest prints. `settings` are the job's own.
Report digestReport(const RecipeOptions& options, const OpenRecipe& opened, std::string_view settings = {});

} // namespace hololoupe::cli
