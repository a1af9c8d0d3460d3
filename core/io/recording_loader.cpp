#include "core/io/recording_loader.h"

#include "core/io/film/backgrounds.h"
#include "core/io/film/members.h"
#include "core/io/film/read_ahead.h"
#include "core/io/fingerprint.h"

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

    /// Kept for good, or the carrier would be searched again whenever the cache had dropped it.
    std::shared_ptr<const Image> firstFrame(Channel channel) {
        const std::scoped_lock lock(firstMutex);
        if (!firsts.contains(channel)) {
            try {
                firsts[channel] = film.frameInPassing(0, channel);
            } catch (const Error&) {
                return nullptr; // Each frame then serves for itself.
            }
        }
        return firsts[channel];
    }

    std::mutex firstMutex;
    std::map<Channel, std::shared_ptr<const Image>> firsts;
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
      parts_(std::make_unique<Parts>(std::move(source), input_.string())) {}

RecordingLoader::~RecordingLoader() = default;

SourceInfo RecordingLoader::info() const {
    return parts_->film.info();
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
            .z = source.z.value_or(0)};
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
    if (recipe.mode == Mode::PhaseShifting)
        for (const int index : recipe.shifts.setAround(frame, info().frames))
            recording.shifted.push_back(parts_->film.frame(index, recipe.channel));
    if (recipe.mode == Mode::OffAxis && !recipe.sideband.carrier && !recording.background)
        recording.first = parts_->firstFrame(recipe.channel);
    parts_->readAhead.follow(frame, recipe.channel, recording.frame->bytes().size(),
                             background.kind == Background::Kind::Moving ? background.window / 2 : 0);
    return recording;
}

std::vector<std::string> RecordingLoader::warnings() const {
    return parts_->backgrounds.warnings();
}

} // namespace hololoupe
