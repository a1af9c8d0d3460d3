#include "core/document/questions.h"

#include "core/base/length.h"
#include "core/film/file_optics.h"
#include "core/film/members.h"
#include "core/recipe/recipe_doubts.h"

namespace hololoupe {
namespace {

Question sequenceQuestion(const std::filesystem::path& folder) {
    Question question{Question::Topic::Sequence,
                      fmt::format("{} holds several sequences of frames.", folder.string())};
    for (const std::string& pattern : framesOf(folder).sequences)
        question.answers.push_back({pattern, [input = folder / pattern](OpenRecipe& opened) {
                                        setInputs(opened.recipe, {input});
                                        opened = openRecipe(opened.recipe, opened.recipeFile);
                                    }});
    question.answers.push_back(
        {"All as one film", [](OpenRecipe& opened) { opened.confirmed.frames = true; }});
    return question;
}

Question wavelengthQuestion(const std::string& conflict, double ofFile, double set) {
    const auto answer = [](double wavelength) {
        return Question::Answer{formatLength(wavelength), [wavelength](OpenRecipe& opened) {
                                    opened.recipe.optics.wavelength = opened.confirmed.optics.wavelength =
                                        wavelength;
                                }};
    };
    return {Question::Topic::Wavelength, conflict, {answer(ofFile), answer(set)}};
}

Question pixelQuestion(const std::string& conflict, const SourceInfo& source, const Optics& set) {
    Optics ofFile = source.optics;
    ofFile.magnification = source.isCalibrated ? 1 : set.magnification;
    const auto answer = [](const char* whose, const Optics& chosen) {
        return Question::Answer{fmt::format("{} a pixel, {}", formatLength(chosen.pitch()), whose),
                                [chosen](OpenRecipe& opened) {
                                    for (Optics* optics : {&opened.recipe.optics, &opened.confirmed.optics}) {
                                        optics->pixel = chosen.pixel;
                                        optics->pixelY = chosen.pixelY;
                                        optics->magnification = chosen.magnification;
                                    }
                                }};
    };
    return {Question::Topic::Pixel, conflict, {answer("as in the file", ofFile), answer("as set", set)}};
}

std::string howToAnswer(Question::Topic topic, std::string (*spell)(std::string_view)) {
    switch (topic) {
    case Question::Topic::Sequence:
        return "Give one as the input, in quotes and after the folder's name, or give the files themselves";
    case Question::Topic::Wavelength:
        return "Give the right one with " + spell("wavelength");
    case Question::Topic::Pixel:
        return fmt::format("Give the right one with {} and {} together", spell("pixel"),
                           spell("magnification"));
    case Question::Topic::Carrier:
        break;
    }
    return "Give one with " + spell("carrier");
}

} // namespace

std::optional<Question> questionAbout(const OpenRecipe& opened) {
    const SourceInfo source = opened.loader->info();
    const Optics &optics = opened.recipe.optics, &confirmed = opened.confirmed.optics;
    if (hasWarning(source.warnings, "several-sequences") && !opened.confirmed.frames)
        return sequenceQuestion(opened.recipe.input);
    if (const auto conflict = wavelengthConflict(optics, source);
        conflict && optics.wavelength != confirmed.wavelength)
        return wavelengthQuestion(*conflict, source.optics.wavelength, optics.wavelength);
    if (const auto conflict = pixelConflict(optics, source); conflict && optics.pitch() != confirmed.pitch())
        return pixelQuestion(*conflict, source, optics);
    return std::nullopt;
}

Question questionAboutCarriers(const std::vector<Frequency>& carriers) {
    Question question{
        Question::Topic::Carrier,
        "The hologram has several carriers, as one of several wavelengths does. Choose one by its "
        "cycles a pixel, and give the wavelength that belongs to it."};
    for (const Frequency carrier : carriers)
        question.answers.push_back(
            {fmt::format("{:.3f}, {:.3f}", carrier.x, carrier.y),
             [carrier](OpenRecipe& opened) { opened.recipe.sideband.carrier = carrier; }});
    return question;
}

void requireUnambiguous(const OpenRecipe& opened, std::string (*spell)(std::string_view)) {
    if (const std::optional<Question> question = questionAbout(opened)) {
        std::string answers;
        for (const Question::Answer& answer : question->answers)
            answers += "\n  " + answer.label;
        throw Error("{} {}:{}", question->text, howToAnswer(question->topic, spell), answers);
    }
    requirePlausible(opened.recipe.optics);
}

} // namespace hololoupe
