#pragma once

#include "core/base/error.h"

#include "core/base/text.h"
#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace hololoupe {

/// The spellings that the command line and the recipe file share, in the order of the enumerators.
/// Each enumeration specialises this beside its definition.
template <class Enum>
inline constexpr std::nullptr_t namesOf = nullptr;

template <class Enum>
std::string nameOf(Enum value) {
    return namesOf<Enum>.at(static_cast<std::size_t>(value));
}

template <class Enum>
std::vector<std::string> choicesOf() {
    return {namesOf<Enum>.begin(), namesOf<Enum>.end()};
}

/// "a, b or c".
template <class Enum>
std::string listOfNames() {
    return eitherOf(choicesOf<Enum>());
}

/// In any letter case.
template <class Enum>
Enum fromName(std::string_view name) {
    for (std::size_t index = 0; index < namesOf<Enum>.size(); ++index)
        if (lowercase(std::string(trimmed(name))) == lowercase(namesOf<Enum>[index]))
            return static_cast<Enum>(index);
    throw Error("\"{}\" is not {}", name, listOfNames<Enum>());
}

} // namespace hololoupe
