#pragma once

#include "core/base/error.h"

#include <string_view>

namespace hololoupe {

inline constexpr int exitDone = 0;
inline constexpr int exitFailed = 1;
inline constexpr int exitWrongUsage = 2;

/// A fault of the command line itself, rather than of a file or a device.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Runs `action`, and turns its Error into a UsageError that names the option.
template <class Action>
auto onBehalfOf(std::string_view option, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw UsageError("{}: {}", option, error.what());
    }
}

} // namespace hololoupe
