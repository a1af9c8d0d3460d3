#include "app/cli/warnings.h"

#include "app/cli/terminal.h"

#include <fmt/core.h>

namespace hololoupe::cli {

void Doubts::tell(const Warning& warning) {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::count(told_, warning) > 0)
        return;
    told_.push_back(warning);
    printWarning(fmt::format("{} [{}]", warning.text, warning.code));
}

void Doubts::tell(const Warnings& warnings) {
    for (const Warning& warning : warnings)
        tell(warning);
}

std::function<void(std::string_view)> Doubts::ofDevices() {
    return [this](std::string_view cause) { tell(Warning{"device-failed", std::string(cause)}); };
}

Warnings Doubts::all() const {
    const std::scoped_lock lock(mutex_);
    return told_;
}

} // namespace hololoupe::cli
