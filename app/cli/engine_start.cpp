#include "app/cli/engine_start.h"

namespace hololoupe::cli {

namespace {

Backend backendOfJob(const RecipeOptions& options, Size size, double planes) {
    if (!options.devices().empty())
        return options.backend();
    return backendFor(options.backend(), size, planes + (options.focuses() ? planesToFocus : 0));
}

} // namespace

EngineStart::EngineStart(const RecipeOptions& options, const OpenRecipe& opened, double planes,
                         Doubts& doubts)
    : EngineStart(backendOfJob(options, opened.loader->info().size, planes), options.devices(), doubts) {}

EngineStart::EngineStart(Backend backend, std::vector<int> devices, Doubts& doubts)
    : devices_(std::move(devices)),
      device_(std::async(backend == Backend::Cpu ? std::launch::deferred : std::launch::async, openFirstOf,
                         backend, devices_, doubts.ofDevices())) {}

} // namespace hololoupe::cli
