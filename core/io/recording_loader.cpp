#include "core/io/recording_loader.h"

#include "core/analysis/recognition.h"
#include "core/io/embedded_record.h"
#include "core/io/export/record.h"
#include "core/io/file_optics.h"
#include "core/io/film/backgrounds.h"
#include "core/io/film/members.h"
#include "core/io/film/read_ahead.h"
#include "core/io/fingerprint.h"
#include "core/io/recipe_file.h"

namespace hololoupe {
namespace {

std::unique_ptr<FrameSource> openInputs(const std::filesystem::path& input,
                                        std::vector<std::filesystem::path> more) {
    if (more.empty())
        return openSource(input);
    more.insert(more.begin(), input);
    return openSources(more);
}

} // namespace

struct RecordingLoader::Parts {
    Parts(std::unique_ptr<FrameSource> source, std::string name)
        : film(std::move(source)), backgrounds(film, std::move(name)) {}

    struct Telling {
        int index = 0;
        std::shared_ptr<const Image> image;
    };

    /// Kept for good, or the carrier would be searched again whenever the cache had dropped it.
    Telling telling(Channel channel) {
        const std::scoped_lock lock(tellingMutex);
        if (!tellings.contains(channel)) {
            const auto read = [&](int frame) { return film.frame(frame, channel); };
            try {
                const int index = tellingFrameOf(film.info().frames, read);
                tellings[channel] = {index, read(index)};
            } catch (const Error&) {
                return {}; // Each frame then serves for itself.
            }
        }
        return tellings[channel];
    }

    std::mutex tellingMutex;
    std::map<Channel, Telling> tellings;
    std::mutex savedMutex;
    std::map<std::filesystem::path, int> savedAverages; ///< The frames in each background that was saved.
    std::optional<Optics> opticsOfExport;
    Film film;
    Backgrounds backgrounds;
    ReadAhead readAhead{film};
};

RecordingLoader::RecordingLoader(const std::filesystem::path& input,
                                 const std::vector<std::filesystem::path>& moreInputs)
    : RecordingLoader(openInputs(input, moreInputs), input, moreInputs) {}

RecordingLoader::RecordingLoader(std::unique_ptr<FrameSource> source, std::filesystem::path input,
                                 std::vector<std::filesystem::path> moreInputs)
    : input_(std::move(input)), moreInputs_(std::move(moreInputs)),
      parts_(std::make_unique<Parts>(std::move(source), input_.string())) {
    const std::string first = nameOf(0);
    std::error_code unknown;
    const std::filesystem::path folder = is_directory(input_, unknown) ? input_ : input_.parent_path();
    parts_->opticsOfExport = opticsOfExport(first.empty() ? input_ : folder / first, info().optics);
}

RecordingLoader::~RecordingLoader() = default;

SourceInfo RecordingLoader::info() const {
    SourceInfo source = parts_->film.info();
    if (parts_->opticsOfExport) {
        source.optics = *parts_->opticsOfExport;
        source.isCalibrated = true;
    }
    return source;
}

std::string RecordingLoader::nameOf(int frame) const {
    return parts_->film.nameOf(frame);
}

Recipe RecordingLoader::defaultRecipe() const {
    const SourceInfo source = info();
    return {.input = input_,
            .moreInputs = moreInputs_,
            .fingerprint = fingerprintOf(input_),
            .optics = source.optics,
            .mode = source.complex ? Mode::Field : Mode::Inline,
            .z = source.z.value_or(0),
            .leftOpen = LeftOpen::all()};
}

bool RecordingLoader::rescan() {
    return parts_->film.rescan();
}

void RecordingLoader::forgetAverages() {
    parts_->backgrounds.forgetAverages();
}

Recording RecordingLoader::load(const Recipe& recipe, int frame, const Progress& progress) {
    const Background background = usesBackground(recipe.mode) ? recipe.background : Background();
    // The dark frame comes first, since it is quick and may be refused.
    const double darkShare = recipe.dark.empty() ? 0 : background == Background() ? 1 : 0.1;
    const auto imageOf = [&](const Background& source, const char* role, double from, double to) {
        try {
            return parts_->backgrounds.imageOf(source, frame, recipe.channel, progress.part(from, to));
        } catch (const Error& error) {
            if (isMissing(source.file))
                throw Error("{}. Choose the {} again.", error.what(), role);
            throw;
        }
    };
    Recording recording{.frame = parts_->film.frame(frame, recipe.channel), .index = frame};
    recording.dark = imageOf(Background::from(recipe.dark), "dark frame", 0, darkShare);
    recording.background = imageOf(background, "background", darkShare, 1);
    recording.averagedFrames = averagedFramesOf(background);
    if (recipe.mode == Mode::PhaseShifting)
        for (const int index : recipe.shifts.setAround(frame, info().frames))
            recording.shifted.push_back(parts_->film.frame(index, recipe.channel));
    if (recipe.mode == Mode::OffAxis && !recipe.sideband.carrier && !recording.background)
        recording.first = parts_->telling(recipe.channel).image;
    parts_->readAhead.follow(frame, recipe.channel, recording.frame->bytes().size(),
                             background.kind == Background::Kind::Moving ? background.window / 2 : 0);
    return recording;
}

int RecordingLoader::averagedFramesOf(const Background& background) {
    if (background.isOfInput())
        return background.kind == Background::Kind::Moving ? std::min(background.window, info().frames)
                                                           : info().frames;
    const std::scoped_lock lock(parts_->savedMutex);
    const auto [entry, isNew] = parts_->savedAverages.try_emplace(background.file);
    if (isNew && recipeInside(background.file))
        entry->second =
            std::atoi(noteIn(embeddedRecordOf(background.file).value_or("{}"), averagedNote).c_str());
    return entry->second;
}

Warnings RecordingLoader::leftOutOfAverages(const Recipe& recipe) const {
    Warnings warnings = parts_->backgrounds.leftOutOf(Background::from(recipe.dark));
    if (usesBackground(recipe.mode))
        addWarnings(warnings, parts_->backgrounds.leftOutOf(recipe.background));
    return warnings;
}

void RecordingLoader::requireUnchanged() const {
    parts_->film.requireUnchanged();
}

Recipe RecordingLoader::recognise(const Recipe& recipe, const Progress& progress) {
    const SourceInfo source = info();
    const auto read = [this](int frame, Channel channel) { return parts_->film.frame(frame, channel); };
    const auto loadWhole = [&](const Recipe& settled, int frame) { return load(settled, frame, progress); };
    return recognised(recipe, {source.frames, source.colour, read, loadWhole});
}

std::optional<Recording> RecordingLoader::loadTelling(const Recipe& recipe, const Progress& progress) try {
    return load(recipe, parts_->telling(recipe.channel).index, progress);
} catch (const Error&) {
    return std::nullopt;
}

} // namespace hololoupe
