#pragma once

#include "app/cli/warnings.h"
#include "app/options/recipe_options.h"
#include "core/jobs/workload.h"

#include <future>

namespace hololoupe::cli {

/// Opens the device that the options name, or that suits the job. A GPU starts on another thread, since that
/// takes about as long as a film takes to average.
class EngineStart {
public:
    /// For a job of this many planes in all. See workload.h.
    EngineStart(const RecipeOptions& options, const OpenRecipe& opened, double planes, Doubts& doubts);
    /// For a job of unknown size.
    EngineStart(const RecipeOptions& options, Doubts& doubts)
        : EngineStart(options.backend(), options.devices(), doubts) {}

    /// Waits for the device. Call it once.
    Engine finish() { return Engine(device_.get(), devices_); }

private:
    EngineStart(Backend backend, std::vector<int> devices, Doubts& doubts);

    std::vector<int> devices_;
    std::future<std::shared_ptr<Device>> device_;
};

} // namespace hololoupe::cli
