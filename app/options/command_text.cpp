#include "app/options/command_text.h"

#include "core/model/length.h"

#include <fmt/format.h>

namespace hololoupe {
namespace {

std::string shellWord(std::string_view text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:_";
    if (text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    std::string quoted = "'";
    for (const char letter : text)
        quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return quoted + "'";
}

/// A whole path holds in any folder, and cannot be taken for an option or for "none".
std::string pathWord(const std::filesystem::path& path) {
    return shellWord(absolute(path).string());
}

std::string backgroundWord(const Background& background) {
    if (background.kind == Background::Kind::Moving)
        return fmt::format("moving:{}", background.window);
    return background.isOfInput() ? nameOf(background.kind) : pathWord(background.file);
}

std::string sourceWords(const Recipe& recipe) {
    std::string words;
    for (const std::filesystem::path& file : recipe.moreInputs)
        words += " " + pathWord(file);
    // The mode is always given, since its default depends on the file.
    words += " --mode " + nameOf(recipe.mode);
    if (recipe.background.kind != Background::Kind::None)
        words += " --background " + backgroundWord(recipe.background);
    // A default is spelt out where the user chose it, since the recording might decide otherwise.
    const LeftOpen& open = recipe.leftOpen;
    if (recipe.cancelsFlicker ||
        (!open.flicker && recipe.background.kind != Background::Kind::None && usesBackground(recipe.mode)))
        words += recipe.cancelsFlicker ? " --flicker on" : " --flicker off";
    if (recipe.mosaic != Mosaic::None || !open.mosaic)
        words += " --bayer " + nameOf(recipe.mosaic);
    if (recipe.pedestal > 0 || !open.pedestal)
        words += fmt::format(" --pedestal {}", recipe.pedestal);
    if (!recipe.dark.empty())
        words += " --dark " + pathWord(recipe.dark);
    if (recipe.channel != Recipe().channel || !open.channel)
        words += " --channel " + nameOf(recipe.channel);
    return words;
}

std::string opticsWords(const Optics& optics) {
    std::string words;
    if (optics.wavelength > 0)
        words += " --wavelength " + exactLength(optics.wavelength);
    if (optics.pixel > 0)
        words += " --pixel " + exactLength(optics.pixel);
    if (optics.pixelY > 0)
        words += " --pixel-y " + exactLength(optics.pixelY);
    // Even a 1 is given, since the file may tell another value. The same goes for a z of 0.
    if (optics.known() || optics.magnification != 1)
        words += fmt::format(" --magnification {}", optics.magnification);
    if (optics.known() || optics.index != 1)
        words += fmt::format(" --index {}", optics.index);
    if (optics.sourceDistance > 0)
        words += " --source-distance " + exactLength(optics.sourceDistance);
    return words;
}

std::string regionWord(Region region) {
    return fmt::format("{},{},{},{}", region.x, region.y, region.width, region.height);
}

std::string fringeWords(const Recipe& recipe) {
    std::string words;
    if (recipe.mode == Mode::OffAxis) {
        if (const auto& carrier = recipe.sideband.carrier)
            words += fmt::format(" --carrier {},{}", carrier->x, carrier->y);
        if (recipe.sideband.radius)
            words += fmt::format(" --sideband-radius {}", *recipe.sideband.radius);
        if (!recipe.sideband.isSoft)
            words += " --soft-sideband off";
    }
    if (recipe.mode == Mode::PhaseShifting && !recipe.shifts.steps.empty())
        words += fmt::format(" --steps {}", fmt::join(recipe.shifts.steps, ","));
    if (recipe.mode == Mode::PhaseShifting && recipe.shifts.frames)
        words += fmt::format(" --set-frames {}", *recipe.shifts.frames);
    if (!isInline(recipe.mode))
        words += recipe.invertsPhase ? " --invert-phase" : " --no-invert-phase";
    for (const auto& [centre, radius] : recipe.notches)
        words += fmt::format(" --notch {},{},{}", centre.x, centre.y, radius);
    return words;
}

std::string phaseWords(const Recipe& recipe) {
    std::string words;
    if (recipe.twinRounds > 0 && canRemoveTwin(recipe))
        words += fmt::format(" --twin-rounds {}", recipe.twinRounds);
    if (recipe.flattening.order) {
        words += fmt::format(" --flatten {}", *recipe.flattening.order);
        for (const Region& region : recipe.flattening.regions)
            words += " --flatten-region " + regionWord(region);
    }
    if (recipe.unwrapping != Recipe().unwrapping)
        words += " --unwrap " + nameOf(recipe.unwrapping);
    if (recipe.material.reflects)
        words += " --reflection on";
    if (recipe.material.indexStep != 0)
        words += fmt::format(" --index-step {}", recipe.material.indexStep);
    if (recipe.material.increment != Material().increment)
        words += fmt::format(" --increment {}", recipe.material.increment);
    return words;
}

std::string reconstructionWords(const Recipe& recipe) {
    std::string words;
    if (recipe.propagator != Recipe().propagator || !recipe.leftOpen.propagator)
        words += " --propagator " + nameOf(recipe.propagator);
    if (recipe.pad != Recipe().pad)
        words += " --pad " + nameOf(recipe.pad);
    if (const auto& band = recipe.band)
        words += fmt::format(" --band {}:{}", band->low, band->high);
    if (recipe.optics.known() || recipe.z != 0)
        words += " --z " + exactLength(recipe.z);
    if (const auto& range = recipe.depthRange)
        words += fmt::format(" --z-range {}:{}", exactLength(range->from), exactLength(range->to));
    if (recipe.planes)
        words += fmt::format(" --planes {}", *recipe.planes);
    if (const auto& point = recipe.slicePoint)
        words += fmt::format(" --slice {},{}", point->x, point->y);
    if (recipe.crop)
        words += " --crop " + regionWord(*recipe.crop);
    return words;
}

std::string cleanWords(const Clean& clean, Mode mode) {
    std::string words = clean.stroke.empty() ? " --clean " : " --stroke ";
    for (const Point& point : clean.path())
        words += fmt::format("{},{},", point.x, point.y);
    words += fmt::format("{},{}", exactLength(clean.z), clean.radius);
    if (clean.kind != defaultCleanKind(mode))
        words += "," + nameOf(clean.kind);
    return clean.frame ? fmt::format("{}@{}", words, *clean.frame) : words;
}

std::string frameWords(const std::vector<int>& frames) {
    if (frames.size() == 1)
        return fmt::format(" --frames {}", frames.front());
    const std::optional<int> step = frameStepOf(frames);
    if (!step)
        throw Error("a command can only name frames that rise in equal steps");
    const std::string words = fmt::format(" --frames {}:{}", frames.front(), frames.back() + 1);
    return step == 1 ? words : fmt::format("{}:{}", words, *step);
}

std::string lookWords(const ExportRequest& request) {
    std::string words;
    if (const auto& limits = request.look.limits)
        words += fmt::format(" --limits {}:{}", limits->low, limits->high);
    if (!showsColours(request))
        return words + " --16-bit";
    if (request.look.map)
        words += " --colour-map " + nameOf(*request.look.map);
    if (request.scaleBar)
        words += " --scale-bar";
    if (request.colourBar)
        words += " --colour-bar";
    return words;
}

std::string outputWords(const ExportRequest& request) {
    std::string words = frameWords(request.frames);
    if (request.view != ExportRequest().view)
        words += " --view " + nameOf(request.view);
    if (request.overDepth)
        words += " --stack";
    const ExportFormat format = exportFormatOf(request.file);
    if (isPainted(format))
        words += lookWords(request);
    if (format == ExportFormat::Mp4 && request.frameRate > 0)
        words += fmt::format(" --rate {}", request.frameRate);
    if (request.badFrames == BadFrames::Skip)
        words += " --skip-bad-frames";
    return words + " -o " + pathWord(request.file);
}

} // namespace

std::string commandFor(const ExportRequest& request) {
    const Recipe& recipe = request.recipe;
    std::string command = "hololoupe-cli render " + pathWord(recipe.input) + sourceWords(recipe) +
                          opticsWords(recipe.optics) + fringeWords(recipe) + reconstructionWords(recipe) +
                          phaseWords(recipe);
    for (const Clean& clean : recipe.cleans)
        if (clean.enabled)
            command += cleanWords(clean, recipe.mode);
    return command + outputWords(request);
}

} // namespace hololoupe
