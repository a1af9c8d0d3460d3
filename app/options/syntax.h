// A command line described as data, so that only one file has to compile the parser.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/names.h"

namespace hololoupe {

enum class Occurs {
    Optional, ///< The last one counts, so that a script can override its own defaults.
    Required,
    Repeated,
};

struct Option {
    std::string names; ///< "-o,--output", or "INPUT" for a positional argument.
    std::string value; ///< What the help calls the value; empty for a flag.
    std::string help;
    /// Called in the order of declaration, except that repeated options come first, as they were typed.
    /// An Error becomes a usage error that names the option.
    std::function<void(const std::string& text)> take;
    Occurs occurs = Occurs::Optional;
    std::string heading = "Options";
    std::vector<std::string> choices; ///< For a shell to complete.
};

/// An option whose value is one of an enumeration's names, which take the place of {} in the help.
template <class Enum, class Target>
Option choiceOption(const std::string& names, const std::string& value, std::string_view help,
                    Target& target) {
    return {.names = names,
            .value = value,
            .help = fmt::format(fmt::runtime(help), listOfNames<Enum>()),
            .take = [&target](const std::string& text) { target = fromName<Enum>(text); },
            .choices = choicesOf<Enum>()};
}

struct Syntax {
    std::string name;
    std::string summary;
    std::vector<Option> options;
    std::vector<std::string> examples;
    std::vector<Syntax> commands; ///< If there are any, exactly one must be given.

    void add(const std::vector<Option>& more) { options.insert(options.end(), more.begin(), more.end()); }
};

struct ParsedArguments {
    std::optional<int>
        exitStatus;          ///< Set when the help, the version, a reference or a usage error was printed.
    std::size_t command = 0; ///< An index into Syntax::commands.
};

/// Adds --help, --version and --generate to the syntax.
ParsedArguments parseArguments(const Syntax& program, int argc, const char* const* argv);

} // namespace hololoupe
