#include "app/options/window_arguments.h"

#include "app/options/recipe_options.h"
#include "app/options/usage_error.h"

namespace hololoupe {

WindowArguments parseWindowArguments(int argc, char** argv) {
    RecipeOptions recipe;
    bool timesDrag = false;
    Syntax syntax{.name = "hololoupe",
                  .summary = "Refocus, clean and export digital holograms. With no INPUT, it opens a sample.",
                  .options = recipe.options(),
                  .examples = {"hololoupe hologram.png --wavelength 532nm --pixel 2.2um --z 3mm",
                               "hololoupe cells.hololoupe --backend cpu"}};
    syntax.add(
        {{"--time-drag", "", "Time the first picture and a drag of the depth, print milliseconds, and quit",
          [&](const std::string&) { timesDrag = true; }}});
    const ParsedArguments parsed = parseArguments(syntax, argc, argv);
    if (recipe.focuses()) {
        fmt::print(stderr,
                   "hololoupe: --z auto is for hololoupe-cli. In the window, double-click an object.\n");
        return {.exitStatus = exitWrongUsage};
    }
    return {.exitStatus = parsed.exitStatus,
            .backend = recipe.backend(),
            .timesDrag = timesDrag,
            .open = [recipe](const std::filesystem::path& fallback) { return recipe.open(fallback); },
            .bareInput = recipe.bareInput()};
}

} // namespace hololoupe
