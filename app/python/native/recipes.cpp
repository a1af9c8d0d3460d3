#include "app/python/native/bindings.h"
#include "core/analysis/recognition.h"
#include "core/model/length.h"
#include "core/model/recipe_doubts.h"
#include "core/model/recipe_json.h"

namespace hololoupe::python {

void bindRecipes(nb::module_& module) {
    module.def("parse_length", parseLength);
    module.def("recipe_version_of", recipeVersionOf);
    module.attr("recipe_version") = recipeVersion;
    nb::class_<Warning>(module, "Warning").def_ro("code", &Warning::code).def_ro("text", &Warning::text);
    nb::class_<Recipe>(module, "Recipe")
        .def_static("from_json", recipeFromJson)
        .def("to_json", recipeToJson)
        .def("doubts", [](const Recipe& recipe, const Image& frame,
                          int frames) { return doubtsAbout(recipe, frame.size(), frames); })
        .def("require_plausible", [](const Recipe& recipe) { requirePlausible(recipe.optics); })
        .def_prop_ro("mode", [](const Recipe& recipe) { return nameOf(recipe.mode); })
        .def_prop_ro("channel", [](const Recipe& recipe) { return nameOf(recipe.channel); })
        .def("with_choices_of",
             [](Recipe recipe, const Recipe& recognised) {
                 takeChoices(recipe, recognised);
                 return recipe;
             })
        .def("choices",
             [](const Recipe& recipe) {
                 std::vector<std::tuple<std::string, std::string>> choices;
                 for (const Choice& choice : choicesIn(recipe))
                     choices.emplace_back(choice.option, choice.value);
                 return choices;
             })
        .def("uses_background", [](const Recipe& recipe) { return usesBackground(recipe.mode); })
        .def("distinct_frames", distinctFrames)
        .def("shifted_set", [](const Recipe& recipe, int frame, int frames) {
            return recipe.mode == Mode::PhaseShifting ? recipe.shifts.setAround(frame, frames)
                                                      : std::vector<int>();
        });
}

} // namespace hololoupe::python
