#include "app/cli/command.h"

namespace hololoupe::cli {

using CreateCommand = std::unique_ptr<Command>();
CreateCommand createRenderCommand, createFocusCommand, createMeasureCommand, createObjectsCommand,
    createFollowCommand, createLocateCommand, createLinkCommand, createInfoCommand, createDevicesCommand,
    createBenchCommand;

std::vector<std::unique_ptr<Command>> createCommands() {
    std::vector<std::unique_ptr<Command>> commands;
    for (CreateCommand* create :
         {createRenderCommand, createFocusCommand, createMeasureCommand, createObjectsCommand,
          createFollowCommand, createLocateCommand, createLinkCommand, createInfoCommand,
          createDevicesCommand, createBenchCommand})
        commands.push_back(create());
    return commands;
}

} // namespace hololoupe::cli
