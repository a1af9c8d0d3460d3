#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace hololoupe {

/// A failure whose message is written for the user: it names the file or the value, and the cause.
class Error : public std::runtime_error {
public:
    template <class... Values>
    explicit Error(fmt::format_string<Values...> message, Values&&... values)
        : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)) {}
};

} // namespace hololoupe
