#pragma once

#include "core/base/warning.h"

#include <functional>
#include <mutex>

namespace hololoupe::cli {

/// The warnings of one command. Each goes to standard error at once, and is kept for --json. Any thread may
/// use it.
class Doubts {
public:
    void tell(const Warning& warning);
    void tell(const Warnings& warnings);
    /// Takes the cause for which a GPU was passed over.
    std::function<void(std::string_view)> ofDevices();

    Warnings all() const;

private:
    mutable std::mutex mutex_;
    Warnings told_;
};

} // namespace hololoupe::cli
