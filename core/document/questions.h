#pragma once

#include "core/document/open_recipe.h"
#include "core/film/file_names.h"

namespace hololoupe {

/// Something that neither the files nor the user have settled, and that must not be guessed. The window asks
/// it, and the command line refuses with its answers.
struct Question {
    enum class Topic { Sequence, Wavelength, Pixel, Carrier };
    struct Answer {
        std::string label;
        std::function<void(OpenRecipe&)> apply;
    };

    Topic topic;
    std::string text;
    std::vector<Answer> answers;
};

/// The first of them. Ask again after an answer.
std::optional<Question> questionAbout(const OpenRecipe& opened);

/// For an off-axis hologram with several carriers and none chosen.
Question questionAboutCarriers(const std::vector<Frequency>& carriers);

/// For a front end that cannot ask: throws an Error with the answers to the first question, and for optics
/// that cannot be true. `spell` turns a setting's name into the way in which the user gives it.
void requireUnambiguous(const OpenRecipe& opened, std::string (*spell)(std::string_view setting));

} // namespace hololoupe
