#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace hololoupe {

/// A doubt about a result. Programs match the code, which is stable and listed in docs/warnings.md. People
/// read the text.
struct Warning {
    std::string code;
    std::string text;

    bool operator==(const Warning&) const = default;
};

using Warnings = std::vector<Warning>;

inline bool hasWarning(const Warnings& warnings, std::string_view code) {
    return std::ranges::find(warnings, code, &Warning::code) != warnings.end();
}

/// Appends those that are not there yet.
inline void addWarnings(Warnings& warnings, const Warnings& more) {
    for (const Warning& warning : more)
        if (std::ranges::find(warnings, warning) == warnings.end())
            warnings.push_back(warning);
}

} // namespace hololoupe
