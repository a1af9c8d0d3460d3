#include "core/analysis/recognition.h"

#include "core/analysis/camera_signs.h"
#include "core/engine/backends.h"

#include <map>

namespace hololoupe {
namespace {

using SampledFrames = std::map<int, std::shared_ptr<const Image>>;

/// Up to five frames from all over the film, without those that cannot be read.
SampledFrames sampleFrames(int frames, const ReadFrame& read) {
    constexpr int intervals = 4;
    SampledFrames sampled;
    for (int place = 0; place <= intervals; ++place) {
        const auto frame = static_cast<int>(std::int64_t{frames - 1} * place / intervals);
        try {
            if (!sampled.contains(frame))
                sampled.emplace(frame, read(frame));
        } catch (const Error&) {
            continue;
        }
    }
    return sampled;
}

int tellingFrameAmong(const SampledFrames& sampled) {
    std::map<int, double> spreads;
    double widest = 0;
    for (const auto& [frame, image] : sampled)
        widest = std::max(widest, spreads[frame] = spreadOf(*image));
    for (const auto& [frame, spread] : spreads)
        if (spread >= widest / 3)
            return frame;
    return 0;
}

Channel litChannelOfFilm(const FilmAccess& film, double wavelength) {
    std::array<double, 3> levels{};
    for (const auto& [frame, red] :
         sampleFrames(film.frames, [&](int index) { return film.read(index, Channel::Red); })) {
        levels[0] += levelOf(*red);
        levels[1] += levelOf(*film.read(frame, Channel::Green));
        levels[2] += levelOf(*film.read(frame, Channel::Blue));
    }
    return litChannelOf(levels, wavelength);
}

/// The middle of a large frame, which shows its fringes as well as the whole and takes far less time. It
/// starts on a whole cell of a mosaic.
std::shared_ptr<const Image> middleOfFrame(const Image& frame) {
    constexpr int longestSide = 1024;
    const Size whole = frame.size(),
               size{std::min(whole.width, longestSide), std::min(whole.height, longestSide)};
    const int left = (whole.width - size.width) / 4 * 2, top = (whole.height - size.height) / 4 * 2;
    const auto crop = [&]<class Sample>(const Pixels<Sample>& samples) {
        Pixels<Sample> part(size.area());
        for (int y = 0; y < size.height; ++y)
            std::copy_n(samples.begin() + (top + y) * whole.width + left, size.width,
                        part.begin() + y * size.width);
        return std::make_shared<const Image>(size, std::move(part));
    };
    return std::visit(crop, frame.samples());
}

std::optional<FoundSideband> clearFringesIn(const Image& frame, const Recipe& recipe) {
    Engine engine(openDevice(Backend::Cpu));
    const Recipe camera{.channel = recipe.channel,
                        .mosaic = recipe.mosaic,
                        .pedestal = recipe.pedestal,
                        .notches = recipe.notches};
    const std::optional<FoundSideband> found = engine.findSideband({middleOfFrame(frame)}, camera);
    return found && found->isClear ? found : std::nullopt;
}

/// A hologram that is taken as off-axis unasked is flattened too, so that its phase can be read at once.
void chooseMode(Recipe& recipe, const Image& frame) {
    std::optional<FoundSideband> fringes;
    if (frame.isComplex())
        recipe.mode = Mode::Field;
    else if (recipe.shifts != PhaseShifts())
        recipe.mode = Mode::PhaseShifting;
    else
        recipe.mode = recipe.sideband.carrier || (fringes = clearFringesIn(frame, recipe)) ? Mode::OffAxis
                                                                                           : Mode::Inline;
    const bool hasReference = recipe.background.kind != Background::Kind::None;
    if (recipe.leftOpen.flattening)
        recipe.flattening.order =
            fringes ? std::optional(fringes->isBroad && !hasReference ? 2 : 1) : std::nullopt;
}

/// True if a frame's level and its background's differ by more than a tenth, as those of another exposure or
/// bit depth do.
bool exposuresDiffer(const Recipe& recipe, const FilmAccess& film, const SampledFrames& sampled) {
    if (!usesBackground(recipe.mode) || recipe.background.kind == Background::Kind::None)
        return false;
    // A moving background follows the light, and would be costly to make at each of these frames.
    if (recipe.background.kind == Background::Kind::Moving)
        return false;
    const Recording recording = film.load(recipe, tellingFrameAmong(sampled));
    const double offset = (recording.dark ? levelOf(*recording.dark) : 0) - recipe.pedestal;
    const double empty = levelOf(*recording.background) - offset;
    return std::ranges::any_of(sampled, [&](const auto& entry) {
        return std::abs(levelOf(*entry.second) - offset - empty) > 0.1 * empty;
    });
}

void decideOpenSettings(Recipe& recipe, const FilmAccess& film) {
    const LeftOpen open = recipe.leftOpen;
    const double wavelength = recipe.optics.wavelength;
    if (open.channel && film.isColour)
        recipe.channel = litChannelOfFilm(film, wavelength);
    const SampledFrames sampled =
        sampleFrames(film.frames, [&](int frame) { return film.read(frame, recipe.channel); });
    if (sampled.empty())
        return;
    const Image& telling = *sampled.at(tellingFrameAmong(sampled));
    const bool isWave = recipe.mode == Mode::Field;
    if (open.mosaic)
        recipe.mosaic = film.isColour || isWave ? Mosaic::None : mosaicOf(telling, wavelength);
    if (open.channel && !film.isColour)
        recipe.channel =
            recipe.mosaic == Mosaic::None ? Channel::Luma : litChannelOf(telling, recipe.mosaic, wavelength);
    if (open.pedestal) {
        std::vector<std::shared_ptr<const Image>> frames;
        for (const auto& [frame, image] : sampled)
            frames.push_back(image);
        recipe.pedestal = usesBackground(recipe.mode) ? pedestalFor(frames) : 0;
    }
    if (open.mode)
        chooseMode(recipe, telling);
    if (open.flicker)
        recipe.cancelsFlicker = exposuresDiffer(recipe, film, sampled);
}

} // namespace

int tellingFrameOf(int frames, const ReadFrame& read) {
    return frames == 1 ? 0 : tellingFrameAmong(sampleFrames(frames, read));
}

Recipe recognised(Recipe recipe, const FilmAccess& film) {
    LeftOpen own = recipe.leftOpen;
    own.sign = own.propagator = false;
    try {
        if (own != LeftOpen())
            decideOpenSettings(recipe, film);
    } catch (const Error&) {
        return recipe;
    }
    return recipe;
}

std::vector<Choice> choicesIn(const Recipe& recipe) {
    const LeftOpen& open = recipe.leftOpen;
    std::vector<Choice> choices;
    const auto addIf = [&](bool isChosen, const char* option, const std::string& value, const char* reason) {
        if (isChosen)
            choices.push_back({option, value, reason});
    };
    addIf(open.mode && recipe.mode == Mode::OffAxis, "mode", nameOf(recipe.mode),
          "The hologram has carrier fringes, so it is taken as off-axis.");
    addIf(open.mode && recipe.mode == Mode::PhaseShifting, "mode", nameOf(recipe.mode),
          "Phase steps are given, so the frames are taken as phase-shifted.");
    addIf(open.mosaic && recipe.mosaic != Mosaic::None, "bayer", nameOf(recipe.mosaic),
          "The frames are a raw colour mosaic.");
    addIf(open.channel && recipe.channel != Channel::Luma, "channel", nameOf(recipe.channel),
          "Only the colour that the laser lights is used.");
    addIf(open.pedestal && recipe.pedestal > 0, "pedestal", fmt::format("{}", recipe.pedestal),
          "A background was already subtracted, so an even level is added.");
    addIf(open.flicker && recipe.cancelsFlicker, "flicker", "on",
          "The background has another exposure, so the levels are matched.");
    addIf(open.flattening && recipe.flattening.order, "flatten",
          std::to_string(recipe.flattening.order.value_or(0)), "The phase of the background is flattened.");
    addIf(open.sign && recipe.invertsPhase, "invert-phase", "on",
          "The phase is inverted, since the other sideband holds the object.");
    addIf(open.propagator && recipe.propagator == Propagator::Fresnel, "propagator",
          nameOf(recipe.propagator),
          "The object is wider than the sensor, so the Fresnel transform shows it.");
    return choices;
}

} // namespace hololoupe
