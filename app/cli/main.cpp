#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "app/options/usage_error.h"
#include "app/paint/page.h"
#include "core/base/progress.h"
#include "core/film/film_pass.h"
#include "core/platform/interruption.h"
#include "core/platform/paths.h"
#include "core/platform/program.h"

#include <QGuiApplication>

#include <algorithm>
#include <clocale>

namespace hololoupe::cli {
namespace {

int runCommandLine(int argc, char** argv) {
    Syntax program{
        .name = programName,
        .summary = "Refocus, clean and export digital holograms, with no window.",
        .examples = {"hololoupe-cli render hologram.png --wavelength 532nm --pixel 2.2um --z 3mm -o "
                     "sharp.png",
                     "hololoupe-cli render --help", "hololoupe-cli devices"}};
    bool wantsJson = false;
    const std::vector<std::unique_ptr<Command>> commands = createCommands();
    for (const auto& command : commands) {
        Syntax syntax = command->syntax();
        syntax.options.push_back({"--json", "", "Print one JSON object, with lengths in metres",
                                  [&](const std::string&) { wantsJson = true; }});
        program.commands.push_back(std::move(syntax));
    }

    const ParsedArguments parsed = parseArguments(program, argc, argv);
    if (parsed.exitStatus)
        return *parsed.exitStatus;
    Doubts doubts;
    Report report = commands[parsed.command]->run(stopOnInterruption(), doubts);
    report.json["warnings"] = Json::array();
    for (const auto& [code, text] : doubts.all())
        report.json["warnings"].push_back({{"code", code}, {"text", text}});
    // File names need not be UTF-8.
    printResult(wantsJson ? report.json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"
                          : report.text);
    return report.isIncomplete ? exitFailed : exitDone;
}

int runAndExplainFailure(int argc, char** argv) {
    try {
        return runCommandLine(argc, argv);
    } catch (const UsageError& error) {
        printError(error.what());
        return exitWrongUsage;
    } catch (const UnreadableFrames& error) {
        printError(fmt::format("{} To go on without what is missing, give --skip-bad-frames.", error.what()));
    } catch (const Cancelled&) {
        printError("cancelled");
        passOnInterruption();
    } catch (const std::bad_alloc&) {
        printError("there is not enough memory for this image");
    } catch (const std::exception& error) {
        printError(error.what());
    }
    return exitFailed;
}

/// Qt is slow to start, so it is started only for the options that draw text.
std::unique_ptr<QCoreApplication> createApplication(int argc, char** argv) {
    static int nameOnly = 1; // Qt keeps a reference to it, and would take some options for its own.
    const auto drawsText = [](std::string_view word) {
        const std::string ending = extensionOf(word);
        return word == "plot" || ending == ".svg" || ending == ".pdf" ||
               std::ranges::any_of(std::array{"--scale-bar", "--colour-bar", "--overlay", "--tracks",
                                              "--split", "--width", "--thumbnails", "--sheet"},
                                   [&](const char* option) { return word.starts_with(option); });
    };
    if (std::none_of(argv, argv + argc, drawsText))
        return nullptr;
    drawWithoutDisplay();
    // Qt complains of a missing XDG_RUNTIME_DIR and of screens and windows, which this program has no use
    // for.
    const QtMessageHandler usual = qInstallMessageHandler([](QtMsgType, const QMessageLogContext& context,
                                                             const QString& text) {
        const std::string_view category = context.category ? context.category : "";
        if (!text.startsWith("QStandardPaths") && category != "qt.qpa.screen" && category != "qt.qpa.window")
            printWarning(text.toStdString());
    });
    auto application = std::make_unique<QGuiApplication>(nameOnly, argv);
    qInstallMessageHandler(usual);
    addBundledFont();
    return application;
}

} // namespace
} // namespace hololoupe::cli

int main(int argc, char** argv) {
    hololoupe::prepareProgram();
    const auto application = hololoupe::cli::createApplication(argc, argv);
    std::setlocale(LC_ALL, "C"); // Qt adopts the user's locale, whose decimal comma breaks generated kernels.
    return hololoupe::cli::runAndExplainFailure(argc, argv);
}
