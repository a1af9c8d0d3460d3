#include "app/cli/inputs.h"

#include "core/analysis/plane_choices.h"
#include "core/io/questions.h"
#include "core/model/recipe_doubts.h"

namespace hololoupe::cli {
namespace {

const char* howToAnswer(Question::Topic topic) {
    switch (topic) {
    case Question::Topic::Sequence:
        return "Give one as INPUT, in quotes and after the folder's name, or give the files themselves";
    case Question::Topic::Wavelength:
        return "Give the right one with --wavelength";
    case Question::Topic::Pixel:
        return "Give the right one with --pixel and --magnification together";
    case Question::Topic::Carrier:
        break;
    }
    return "Give one with --carrier";
}

} // namespace

OpenRecipe openUnambiguously(const RecipeOptions& options) {
    OpenRecipe opened = options.open();
    if (const std::optional<Question> question = questionAbout(opened)) {
        std::string answers;
        for (const Question::Answer& answer : question->answers)
            answers += "\n  " + answer.label;
        throw Error("{} {}:{}", question->text, howToAnswer(question->topic), answers);
    }
    requirePlausible(opened.recipe.optics);
    return opened;
}

void recogniseInput(OpenRecipe& opened, const std::stop_token& stop, Doubts& doubts) {
    opened.recipe = opened.loader->recognise(opened.recipe, Progress(stop));
    doubts.tell(doubtsAbout(opened));
}

void suitToPlane(Engine& engine, OpenRecipe& opened, View view, const std::stop_token& stop, Doubts& doubts) {
    if (const std::optional<Recording> telling = opened.loader->loadTelling(opened.recipe, Progress(stop))) {
        opened.recipe = suitedToPlane(engine, *telling, opened.recipe);
        doubts.tell(doubtsAboutPlane(engine, *telling, opened.recipe, view));
    }
}

} // namespace hololoupe::cli
