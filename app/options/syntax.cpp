#include "app/options/syntax.h"

#include "app/options/reference.h"
#include "app/options/usage_error.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <filesystem>

namespace hololoupe {
namespace {

/// CLI11 breaks a line unless the longest option fits before this column.
constexpr std::size_t helpColumn = 36;

void declare(CLI::App& parser, const Option& option) {
    if (option.names.starts_with('-') && option.value.empty()) {
        const auto raise = [&option] { option.take({}); };
        parser.add_flag_callback(option.names, raise, option.help)->group(option.heading);
        return;
    }
    const auto takeEach = [&option](const CLI::results_t& texts) {
        for (const std::string& text : texts)
            onBehalfOf(option.names.substr(option.names.rfind(',') + 1), [&] { option.take(text); });
        return true;
    };
    CLI::Option& declared = *parser.add_option(option.names, takeEach, option.help);
    declared.type_name(option.value)->group(option.heading)->required(option.occurs == Occurs::Required);
    if (option.occurs == Occurs::Repeated)
        declared.take_all()
            ->allow_extra_args(declared.get_positional())
            ->trigger_on_parse(declared.nonpositional());
    else if (declared.nonpositional())
        declared.take_last();
}

void declare(CLI::App& parser, const Syntax& syntax) {
    for (const Option& option : syntax.options)
        declare(parser, option);
    for (const Syntax& command : syntax.commands)
        declare(*parser.add_subcommand(command.name, command.summary)->group("Commands"), command);
    parser.require_subcommand(0, 1);
    parser.get_help_ptr()->group("Options");

    std::string footer = "Examples:";
    for (const std::string& example : syntax.examples)
        footer += "\n  " + example;
    parser.footer(footer);
}

/// Newer versions of CLI11 would wrap them like a paragraph, and a wrapped command cannot be copied.
void keepLinesOfExamples(auto& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); })
        formatter.enable_footer_formatting(false);
}

std::size_t chosenCommand(const CLI::App& parser, const Syntax& program) {
    for (std::size_t index = 0; index < program.commands.size(); ++index)
        if (parser.got_subcommand(program.commands[index].name))
            return index;
    throw UsageError("a command is needed");
}

/// In the order in which CLI11 takes them. A file such as -dash.png gets its folder, so that it is no option.
std::vector<std::string> reversedArguments(int argc, const char* const* argv) {
    std::vector<std::string> arguments;
    for (int index = argc - 1; index > 0; --index) {
        const std::filesystem::path file = argv[index];
        std::error_code absent;
        const bool isDashed = file.string().starts_with('-') && file.has_extension() && exists(file, absent);
        arguments.push_back((isDashed ? "./" : "") + file.string());
    }
    return arguments;
}

int refuse(const CLI::App& parser, const char* reason) {
    std::string invocation = parser.get_name();
    for (const CLI::App* command : parser.get_subcommands())
        invocation += " " + command->get_name();
    fmt::print(stderr, "{}: {}\nTry \"{} --help\".\n", parser.get_name(), reason, invocation);
    return exitWrongUsage;
}

} // namespace

ParsedArguments parseArguments(const Syntax& program, int argc, const char* const* argv) {
    CLI::App parser(program.summary, program.name);
    parser.allow_windows_style_options(false); // A path may start with a slash there too.
    parser.get_formatter()->column_width(helpColumn);
    parser.get_formatter()->label("SUBCOMMAND", "COMMAND");
    keepLinesOfExamples(*parser.get_formatter());
    parser.set_version_flag("--version", program.name + " " HOLOLOUPE_VERSION)->group("Options");
    declare(parser, program);
    std::optional<Reference> reference;
    const Option generate = choiceOption<Reference>(
        "--generate", "WHAT", "Print the reference of options or a shell's completion: {}", reference);
    declare(parser, generate);
    try {
        parser.parse(reversedArguments(argc, argv));
        if (reference) {
            fmt::print("{}", referenceTo(program, *reference));
            return {.exitStatus = exitDone};
        }
        return {.command = program.commands.empty() ? 0 : chosenCommand(parser, program)};
    } catch (const CLI::Success& request) {
        return {.exitStatus = parser.exit(request)};
    } catch (const CLI::ParseError& error) {
        return {.exitStatus = refuse(parser, error.what())};
    } catch (const UsageError& error) {
        return {.exitStatus = refuse(parser, error.what())};
    }
}

} // namespace hololoupe
